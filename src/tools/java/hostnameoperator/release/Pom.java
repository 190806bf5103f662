package hostnameoperator.release;

import hostnameoperator.sandbox.Io;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;

/** A library's description in Maven's local repository, where its path is group/artifact/version/file. */
record Pom(Path file) {
    /** Finds the library by the name of its jar on this JVM's class path, which has all of the project's libraries. */
    static Optional<Pom> ofJar(String name) {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(jar -> jar.endsWith(name))
                .map(jar -> in(jar.getParent()))
                .filter(pom -> Files.exists(pom.file))
                .findFirst();
    }

    private static Pom in(Path folder) {
        return new Pom(folder.resolve(folder.getParent().getFileName() + "-" + folder.getFileName() + ".pom"));
    }

    String group() {
        return Stream.of("groupId", "parent/groupId")
                .flatMap(path -> texts(path).stream())
                .findFirst()
                .orElseThrow();
    }

    String artifact() {
        return file.getParent().getParent().getFileName().toString();
    }

    String version() {
        return file.getParent().getFileName().toString();
    }

    /** The names of the licenses that it declares or inherits. */
    List<String> licenses() {
        List<String> own = texts("licenses/license/name");
        return own.isEmpty() ? parent().map(Pom::licenses).orElse(own) : own;
    }

    private Optional<Pom> parent() {
        Path repository = file.resolveSibling("../../" + group().replaceAll("[^.]+\\.?", "../"));
        return texts("parent/groupId").stream()
                .findFirst()
                .map(group -> in(repository
                        .resolve(group.replace('.', '/'))
                        .resolve(texts("parent/artifactId").get(0))
                        .resolve(texts("parent/version").get(0))
                        .normalize()));
    }

    private List<String> texts(String path) {
        NodeList nodes = Io.get(() -> (NodeList) XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(
                        "/project/" + path,
                        DocumentBuilderFactory.newDefaultInstance()
                                .newDocumentBuilder()
                                .parse(file.toFile()),
                        XPathConstants.NODESET));
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> nodes.item(index).getTextContent().strip())
                .toList();
    }
}
