package hostnameoperator.sandbox;

import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Record;
import org.xbill.DNS.Resolver;
import org.xbill.DNS.SOARecord;
import org.xbill.DNS.Section;
import org.xbill.DNS.SimpleResolver;
import org.xbill.DNS.Type;

/**
 * A real name server, CoreDNS, for the top-level domain {@code test}. It answers SERVFAIL for names under {@code
 * servfail.test} and for the AAAA records of {@code v4only.test}, and does not answer for names under {@code
 * silent.test}.
 */
public final class Zone implements AutoCloseable {
    private final Path folder = Io.get(() -> Files.createTempDirectory("hostname-operator-dns-"));
    private final int port = Ports.free();
    private final Map<String, List<String>> records = new TreeMap<>();
    private final Daemon daemon;
    private int serial;

    public Zone() {
        set("ns.test", "A 127.0.0.1");
        // The second zone has its own file, so that the client must follow a CNAME that points into it.
        write("far", "@ 60 SOA ns.test. admin.test. 1 60 60 60 60\nedge 60 A 127.0.0.1\n");
        write("Corefile", """
                test:%1$d {
                  bind 127.0.0.1
                  log
                  file zone {
                    reload 1s
                  }
                }
                far:%1$d {
                  bind 127.0.0.1
                  file far
                }
                servfail.test:%1$d {
                  bind 127.0.0.1
                  template ANY ANY {
                    rcode SERVFAIL
                  }
                }
                v4only.test:%1$d {
                  bind 127.0.0.1
                  template IN A {
                    answer "v4only.test. 20 IN A 192.0.2.1"
                  }
                  template IN AAAA {
                    rcode SERVFAIL
                  }
                }
                silent.test:%1$d {
                  bind 127.0.0.1
                  erratic {
                    drop 1
                  }
                }
                """.formatted(port));
        daemon = Command.of(Program.COREDNS.path()).in(folder).start(folder.resolve("coredns.log"));
        daemon.until(() -> daemon.log().contains("CoreDNS-"));
    }

    /** Replaces the records of a name. Each is given as its type and data. They are served within a second. */
    public synchronized Zone set(String name, String... data) {
        records.put(name, List.of(data));
        var zone = new StringBuilder("@ 20 SOA ns admin %d 60 60 60 20\n".formatted(++serial));
        records.forEach((owner, lines) -> lines.forEach(line -> zone.append(owner + ". 20 " + line + "\n")));
        write("zone", zone.toString());
        return this;
    }

    /** Waits until the server answers with all that has been set. */
    public synchronized void awaitLoaded() {
        Resolver resolver = new SimpleResolver(new InetSocketAddress("127.0.0.1", port));
        Record soa = Record.newRecord(Name.fromConstantString("test."), Type.SOA, DClass.IN);
        int wanted = serial;
        Await.patiently()
                .alias("the zone is loaded")
                .until(() -> resolver.send(Message.newQuery(soa)).getSection(Section.ANSWER).stream()
                        .anyMatch(record -> record instanceof SOARecord zone && zone.getSerial() == wanted));
    }

    private void write(String file, String text) {
        Io.get(() -> Files.move(
                Files.writeString(folder.resolve("next"), text), folder.resolve(file), StandardCopyOption.ATOMIC_MOVE));
    }

    public int port() {
        return port;
    }

    public String flag() {
        return "--dns-server=127.0.0.1:" + port;
    }

    public boolean wasAskedFor(String name) {
        return daemon.log().contains(" IN " + name + ".");
    }

    @Override
    public void close() {
        daemon.close();
        Io.deleteTree(folder);
    }
}
