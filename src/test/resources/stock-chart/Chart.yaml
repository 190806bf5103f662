apiVersion: v2
name: akash-hostname-operator
description: A stand-in for Akash's chart, with the same names, selector, arguments, variables and rights.
version: 19.0.2
