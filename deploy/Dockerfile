# After `mvn -DskipTests package`:  docker build -f deploy/Dockerfile -t hostname-operator target/hostname-operator
FROM eclipse-temurin:17-jre
COPY . /opt/hostname-operator
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/opt/hostname-operator/bin/hostname-operator"]
