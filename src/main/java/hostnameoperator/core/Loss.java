package hostnameoperator.core;

import hostnameoperator.resource.Kind;

/**
 * Something that a hostname has only through one of its routes.
 *
 * @param what a phrase that completes "Deleting the route would lose ..."
 * @param restrictsAccess whether a second route without it would let in clients that this one refuses
 */
public record Loss(Kind route, String what, boolean restrictsAccess) {}
