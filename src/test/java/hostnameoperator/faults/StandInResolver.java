package hostnameoperator.faults;

import hostnameoperator.sandbox.Io;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** A resolver on loopback whose answers change at once, and can be false. Every name has the provider's address. */
final class StandInResolver implements AutoCloseable {
    static final String PROVIDER_ADDRESS = "127.0.0.1";

    private static final String LABEL = "_akash-owner.";

    private final DatagramSocket socket = Io.get(() -> new DatagramSocket(0, InetAddress.getLoopbackAddress()));
    private final Map<String, String> records = new HashMap<>();
    private final Map<String, Integer> answered = new HashMap<>();
    private Behaviour behaviour = Behaviour.HONEST;

    enum Behaviour {
        HONEST,
        WRONG_ADDRESSES,
        /** It denies every TXT record, just as it would one that does not exist. */
        DROPS_TXT,
        SERVFAIL,
        /** It answers NXDOMAIN for every name, with no SOA. */
        DENIES_EVERYTHING
    }

    StandInResolver() {
        var thread = new Thread(this::serve, "stand-in-resolver");
        thread.setDaemon(true);
        thread.start();
    }

    String flag() {
        return "--dns-server=127.0.0.1:" + socket.getLocalPort();
    }

    /** Sets the text of a domain's owner record. An empty text removes the record. */
    synchronized void publish(String domain, String text) {
        records.put(LABEL + domain, text);
        answered.remove(LABEL + domain);
    }

    synchronized void behave(Behaviour changed) {
        behaviour = changed;
        answered.clear();
    }

    /** How often the domain's owner record has been asked for since its answer last changed. */
    synchronized int timesAsked(String domain) {
        return answered.getOrDefault(LABEL + domain, 0);
    }

    private void serve() {
        while (!socket.isClosed()) {
            try {
                var packet = new DatagramPacket(new byte[4096], 4096);
                socket.receive(packet);
                packet.setData(answer(new Message(Arrays.copyOf(packet.getData(), packet.getLength())))
                        .toWire());
                socket.send(packet);
            } catch (IOException e) {
                if (!socket.isClosed()) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    private synchronized Message answer(Message query) throws IOException {
        Record question = query.getQuestion();
        String name = question.getName().canonicalize().toString(true);
        answered.merge(name, 1, Integer::sum);
        var response = new Message(query.getHeader().getID());
        response.getHeader().setFlag(Flags.QR);
        response.getHeader().setFlag(Flags.RA);
        response.addRecord(question, Section.QUESTION);
        String data = data(name, question.getType());
        if (behaviour == Behaviour.SERVFAIL || behaviour == Behaviour.DENIES_EVERYTHING) {
            response.getHeader().setRcode(behaviour == Behaviour.SERVFAIL ? Rcode.SERVFAIL : Rcode.NXDOMAIN);
        } else if (data.isEmpty()) {
            response.addRecord(
                    record(Name.fromString("test."), Type.SOA, "ns.test. admin.test. 1 1 1 1 1"), Section.AUTHORITY);
        } else {
            response.addRecord(record(question.getName(), question.getType(), data), Section.ANSWER);
        }
        return response;
    }

    private String data(String name, int type) {
        if (type == Type.A) {
            return behaviour == Behaviour.WRONG_ADDRESSES ? "127.0.0.2" : PROVIDER_ADDRESS;
        }
        return type == Type.TXT && behaviour != Behaviour.DROPS_TXT ? records.getOrDefault(name, "") : "";
    }

    private static Record record(Name name, int type, String data) throws IOException {
        return Record.fromString(name, type, DClass.IN, 1, data, Name.root);
    }

    @Override
    public void close() {
        socket.close();
    }
}
