package hostnameoperator.e2e;

/** A row of the table of contradictions. */
enum Scenario {
    HEALTHY("A new, healthy site", Evidence.OBJECTS),
    WRONG_PORT("A wrong port", Evidence.PROBE),
    LOOPBACK("A listener on loopback", Evidence.PROBE),
    SLOW_START("A slow start", Evidence.PROBE),
    STOPS_LISTENING("A site that stops listening, and starts again", Evidence.PROBE),
    CRASH("A crash at each start", Evidence.DAMPED),
    LATE_CRASH("A crash after 20 s", Evidence.DAMPED),
    OUT_OF_MEMORY("An OOM kill", Evidence.DAMPED),
    EVICTION("An eviction", Evidence.DAMPED),
    BAD_IMAGE("A bad image", Evidence.OBJECTS),
    NO_ROOM("No room to schedule", Evidence.OBJECTS),
    ROLL_OUT("A roll-out", Evidence.OBJECTS),
    SCALE_TO_ZERO("A scale to zero, and back", Evidence.OBJECTS),
    CLOSED_LEASE("A closed lease", Evidence.OBJECTS),
    NETWORK_POLICY("A NetworkPolicy that shuts the proxy out", Evidence.OBJECTS),
    PROXY_DEATH("The proxy dies, and returns", Evidence.OBJECTS),
    CONTROLLER_DEATH("The proxy's controller dies, and returns", Evidence.PROBE),
    UPGRADE("A rolling upgrade of the operator", Evidence.OBJECTS),
    FAILOVER("A failover of the operator", Evidence.OBJECTS);

    /** What can tell the operator of a change, and within how many seconds it should know. */
    enum Evidence {
        OBJECTS(10),
        PROBE(75),
        /** Objects tell. But the site is meant to stay down through its brief ready moments. */
        DAMPED(10);

        final int target;

        Evidence(int target) {
            this.target = target;
        }
    }

    final String title;
    final Evidence evidence;

    Scenario(String title, Evidence evidence) {
        this.title = title;
        this.evidence = evidence;
    }
}
