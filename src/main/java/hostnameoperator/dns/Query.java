package hostnameoperator.dns;

import hostnameoperator.core.Need;

/** A question for DNS. */
public record Query(String name, Type type) implements Need<Lookup> {
    public enum Type {
        /** Both A and AAAA. */
        ADDRESS,
        TXT,
        CAA,
        /** A question that every resolver can answer, to show that it works. The answer is never kept for long. */
        CONTROL
    }

    public static Query addresses(String name) {
        return new Query(name, Type.ADDRESS);
    }

    @Override
    public Class<Lookup> answerType() {
        return Lookup.class;
    }
}
