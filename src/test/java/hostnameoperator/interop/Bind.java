package hostnameoperator.interop;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Command;
import hostnameoperator.sandbox.Daemon;
import hostnameoperator.sandbox.Io;
import hostnameoperator.sandbox.Sandbox;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.SimpleResolver;
import org.xbill.DNS.TSIG;
import org.xbill.DNS.Type;
import org.xbill.DNS.Update;

/**
 * BIND, as the name server of the top-level domain {@code test}. Tests and cert-manager change it by dynamic updates.
 */
final class Bind {
    static final String ADDRESS = "127.0.0.1:53";
    static final String KEY_NAME = "updates";

    private static final Name ZONE = Name.fromConstantString("test.");

    private final String key = Base64.getEncoder().encodeToString(new SecureRandom().generateSeed(32));
    private final SimpleResolver resolver = new SimpleResolver(new InetSocketAddress("127.0.0.1", 53));

    Bind(Sandbox sandbox) {
        PrivateNetwork.require();
        Path folder = Io.get(() -> Files.createDirectories(sandbox.folder().resolve("bind")));
        Io.get(() -> Files.writeString(
                folder.resolve("zone"), "@ 1 SOA ns admin 1 60 60 60 1\n@ 1 NS ns\nns 1 A 127.0.0.1\n"));
        Path config =
                Io.get(() -> Files.writeString(folder.resolve("named.conf"), """
        options {
          directory "%s"; pid-file none; session-keyfile none; recursion no; dnssec-validation no; notify no;
          listen-on { 127.0.0.1; }; listen-on-v6 { none; };
        };
        controls {};
        key %s { algorithm hmac-sha256; secret "%s"; };
        zone test { type primary; file "zone"; allow-update { key %2$s; }; };
        """.formatted(folder, KEY_NAME, key)));
        Daemon daemon = sandbox.run("bind", Command.of(InteropFolder.program("named"), "-g", "-c", config.toString()));
        daemon.until(() -> daemon.log().contains("all zones loaded"));
        resolver.setTSIGKey(new TSIG(TSIG.HMAC_SHA256, KEY_NAME, key));
    }

    String key() {
        return key;
    }

    /** Replaces the records of a name in one step. Each is given as its type and data. */
    Bind set(String name, String... records) {
        Name owner = Name.fromConstantString(name + ".");
        var update = new Update(ZONE);
        update.delete(owner);
        for (String record : records) {
            String[] parts = record.split(" ", 2);
            update.add(Io.get(() -> Record.fromString(owner, Type.value(parts[0]), DClass.IN, 1, parts[1], Name.root)));
        }
        assertThat(Io.get(() -> resolver.send(update)).getRcode())
                .as("the update of %s", name)
                .isEqualTo(Rcode.NOERROR);
        return this;
    }

    List<InetAddress> addressesOf(String name) {
        Record question = Record.newRecord(Name.fromConstantString(name + "."), Type.A, DClass.IN);
        return Io.get(() -> resolver.send(Message.newQuery(question))).getSection(Section.ANSWER).stream()
                .filter(ARecord.class::isInstance)
                .map(record -> ((ARecord) record).getAddress())
                .toList();
    }
}
