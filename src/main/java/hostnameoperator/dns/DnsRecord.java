package hostnameoperator.dns;

import java.util.List;

/** The data of a DNS record. All but an address is text that the domain's owner chose. */
public sealed interface DnsRecord {
    /** An A or AAAA record. */
    record Address(String address) implements DnsRecord {}

    record Txt(List<String> strings) implements DnsRecord {}

    record Caa(int flags, String tag, String value) implements DnsRecord {}
}
