<?xml version="1.0" encoding="UTF-8"?>
<!-- The command sets the hostnameoperator.* variables from its flags. -->
<server description="hostname-operator">
  <featureManager>
    <feature>bells-1.0</feature>
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>faces-4.0</feature>
    <feature>jsonb-3.0</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpHealth-4.0</feature>
    <feature>mpMetrics-5.1</feature>
    <feature>restfulWS-3.1</feature>
  </featureManager>

  <variable name="hostnameoperator.host" defaultValue="127.0.0.1"/>
  <variable name="hostnameoperator.port" defaultValue="8080"/>
  <variable name="hostnameoperator.threads" defaultValue="24"/>

  <!-- An HTTP/2 request need not announce its body, which RequestThreads must know of. -->
  <httpEndpoint id="defaultHttpEndpoint" host="${hostnameoperator.host}" httpPort="${hostnameoperator.port}"
                httpsPort="-1" protocolVersion="http/1.1" httpOptionsRef="defaultHttpOptions" onError="FAIL"/>
  <httpOptions id="defaultHttpOptions" readTimeout="2s" writeTimeout="10s"/>
  <!-- Sign-in depends on the peer's address and on Host, so no client may replace them with Liberty's $WS headers. -->
  <httpDispatcher enableWelcomePage="false" trustedHeaderOrigin="none" trustedSensitiveHeaderOrigin="none"/>
  <library id="request-threads">
    <fileset dir="${server.config.dir}" includes="request-threads.jar"/>
  </library>
  <bell libraryRef="request-threads" spiVisibility="true"/>
  <!-- RequestFilter refuses the same encoded characters, with our own error page. -->
  <webContainer disableXPoweredBy="true" skipEncodedCharVerification="true"/>
  <mpMetrics authentication="false"/>
  <!-- The application keeps no sessions, but Liberty opens one for each scrape of /metrics. -->
  <httpSession cookiesEnabled="false" invalidationTimeout="1m"/>

  <!-- Workers share Liberty's pool with the health checks. By default, the pool starts with fewer threads than workers. -->
  <executor coreThreads="${hostnameoperator.threads}"/>
  <managedScheduledExecutorService jndiName="concurrent/reconcilers">
    <contextService>
      <classloaderContext/>
    </contextService>
  </managedScheduledExecutorService>
  <managedThreadFactory jndiName="concurrent/informers" createDaemonThreads="true">
    <contextService>
      <classloaderContext/>
    </contextService>
  </managedThreadFactory>

  <config updateTrigger="disabled"/>
  <applicationMonitor dropinsEnabled="false" updateTrigger="disabled"/>
  <cdi enableImplicitBeanArchives="false"/>

  <webApplication id="hostname-operator" location="hostname-operator.war" contextRoot="/">
    <!-- The libraries are outside the application, because Liberty would scan all their classes at every start. -->
    <classloader>
      <privateLibrary>
        <fileset dir="${server.config.dir}/libraries" includes="*.jar"/>
      </privateLibrary>
    </classloader>
  </webApplication>
</server>
