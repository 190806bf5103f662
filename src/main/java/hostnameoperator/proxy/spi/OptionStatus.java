package hostnameoperator.proxy.spi;

/**
 * One option on one route.
 *
 * @param asked the value with its unit, which is the default if nobody has set one
 * @param inForce the value that the proxy applies, or empty if that is not known
 * @param why a phrase that follows "because". It is empty if {@code asked} is in force, or is left to the Gateway.
 */
public record OptionStatus(String name, String asked, String inForce, Standing standing, String why) {
    public enum Standing {
        IN_FORCE("InForce", "In force"),
        /** The proxy cannot take the exact value, and applies a close one. */
        ADJUSTED("Adjusted", "In force with another value"),
        LEFT_TO_THE_GATEWAY("LeftToGateway", "Left to the Gateway's own setting"),
        NOT_IN_FORCE("NotInForce", "Not in force"),
        UNKNOWN("Unknown", "Not known to be in force");

        private final String word;
        private final String label;

        Standing(String word, String label) {
            this.word = word;
            this.label = label;
        }

        /** For a reader. */
        public String label() {
            return label;
        }

        /** As the API spells it. */
        @Override
        public String toString() {
            return word;
        }
    }
}
