<!-- Lays out target/hostname-operator and its archive. Run by `mvn package`. -->
<project name="distribution" default="archive" basedir="../../..">
  <property name="folder" location="target/hostname-operator"/>
  <property name="server" location="${folder}/wlp/usr/servers/hostname-operator"/>

  <target name="folder">
    <delete dir="${folder}"/>
    <!-- Minifying starts the server, which then holds generated keys. So only the runtime is taken from it. -->
    <unzip src="target/runtime.zip" dest="${folder}">
      <patternset>
        <exclude name="wlp/usr/**"/>
        <!-- Nothing runs Liberty's scripts and tools. The command embeds the server through ws-server.jar. -->
        <exclude name="wlp/bin/*"/>
        <exclude name="wlp/lib/com.ibm.ws.install*.jar"/>
        <exclude name="wlp/lib/com.ibm.ws.repository*.jar"/>
        <exclude name="wlp/lib/com.ibm.ws.*.utility_*.jar"/>
        <exclude name="wlp/lib/com.ibm.ws.*.schemagen_*.jar"/>
        <exclude name="wlp/lib/extract/**"/>
        <exclude name="wlp/**/*javadoc.zip"/>
      </patternset>
    </unzip>
    <!-- The JVM warns of an export that it lacks. Java 24 has no sun.security.action, and a JRE has no jdk.attach. -->
    <replaceregexp file="${folder}/wlp/lib/platform/java/java9.options" flags="g" replace=""
                   match="--add-exports\s+(java.base/sun.security.action|jdk.attach/)\S+"/>
    <copy todir="${server}">
      <fileset dir="src/main/liberty/config"/>
    </copy>
    <!-- Unpacked, so that the server need not expand it at each start. -->
    <unzip src="target/hostname-operator.war" dest="${server}/apps/hostname-operator.war"/>
    <move file="${server}/apps/hostname-operator.war/WEB-INF/lib" tofile="${server}/libraries"/>
    <!-- The informer needs only the metadata of client-java's 8 MB of generated models. PackageIT checks this list. -->
    <pathconvert property="models">
      <fileset dir="${server}/libraries" includes="client-java-api-*.jar"/>
    </pathconvert>
    <move file="${models}" tofile="target/all-models.jar"/>
    <zip destfile="${models}">
      <zipfileset src="target/all-models.jar"
                  includes="META-INF/** **/common/* **/ApiException.class **/V1ObjectMeta.class **/V1ListMeta.class **/V1Status.class"/>
    </zip>
    <!-- The same classes for the command line, in a jar because the JVM archives no class from a folder. -->
    <jar destfile="${folder}/lib/hostname-operator.jar" basedir="target/classes" includes="**/*.class"/>
    <!-- The JVM's class path, which the command and the application share. -->
    <jar destfile="${folder}/lib/launcher.jar" basedir="target/classes"
         includes="hostnameoperator/cli/Launcher.class hostnameoperator/config/CommandLineFlags.class"/>
    <!-- The server loads this one before the application, as the bell in server.xml says. -->
    <jar destfile="${server}/request-threads.jar" basedir="target/classes" includes="hostnameoperator/web/server/*.class">
      <service type="com.ibm.wsspi.http.WorkClassifier" provider="hostnameoperator.web.server.RequestThreads"/>
    </jar>
    <!-- SmallRye Config and what it needs. The application must not see these, because the server has its own. -->
    <copy todir="${folder}/lib/config" flatten="true">
      <restrict>
        <path path="${dependencies}"/>
        <name regex="(smallrye-|microprofile-config-api|jboss-logging|jakarta.annotation-api|asm-)[^/]*\.jar$"/>
      </restrict>
    </copy>
    <copy todir="${folder}">
      <fileset dir="src/main/liberty" includes="bin/*"/>
      <fileset file="LICENSE"/>
    </copy>
    <chmod dir="${folder}/bin" includes="*" perm="755"/>
  </target>

  <target name="archive" depends="folder">
    <tar destfile="target/hostname-operator.tar.gz" compression="gzip" longfile="posix">
      <tarfileset dir="${folder}" prefix="hostname-operator" excludes="bin/*"/>
      <tarfileset dir="${folder}" prefix="hostname-operator" includes="bin/*" filemode="755"/>
    </tar>
  </target>
</project>
