package hostnameoperator.proxy.spi;

import hostnameoperator.proxy.spi.OptionStatus.Standing;

/**
 * What a proxy says about one {@link Setting} on one route.
 *
 * @param why a phrase that follows "because". It is empty if the setting is in force.
 * @param earlierValueStays whether the proxy goes on enforcing the value that it had before
 * @param quiet whether it changes no condition, which suits an option that nobody has set
 */
public record Answer(Standing standing, String why, boolean earlierValueStays, boolean quiet) {
    public static final Answer IN_FORCE = new Answer(Standing.IN_FORCE, "", false, false);

    /** It will not be in force unless someone acts. */
    public static Answer cannot(String why) {
        return new Answer(Standing.NOT_IN_FORCE, why, false, false);
    }

    /** It is in force, but not quite as it is defined. */
    public static Answer adjusted(String why) {
        return new Answer(Standing.ADJUSTED, why, false, false);
    }

    /** It should be in force once the proxy's controller has caught up. */
    public static Answer awaiting(String why) {
        return new Answer(Standing.UNKNOWN, why, false, false);
    }

    /** The same, about a change that is not in force while the value from before is. */
    public Answer keepingEarlierValue() {
        return new Answer(standing, why, true, quiet);
    }

    public Answer quietly() {
        return new Answer(standing, why, earlierValueStays, true);
    }

    public boolean isInForce() {
        return standing == Standing.IN_FORCE || standing == Standing.ADJUSTED;
    }

    public boolean isAwaited() {
        return standing == Standing.UNKNOWN;
    }
}
