package hostnameoperator.benchmark;

/** How fast one controller works off its backlog, and how fast it then reacts. */
record Speed(String controller, double backlogSeconds, Latency latency) {
    Speed addTo(Results results) {
        results.add("Backlog of 1,000, " + controller + ", s", backlogSeconds);
        results.add("New object, " + controller + ", median, ms", latency.medianMillis());
        results.add("New object, " + controller + ", 99th percentile, ms", latency.p99Millis());
        return this;
    }

    void compareWith(Speed peer, Results results) {
        String ratio = ", " + controller + " over " + peer.controller;
        results.add("Backlog" + ratio, backlogSeconds / peer.backlogSeconds);
        results.add("Median latency" + ratio, latency.medianMillis() / peer.latency.medianMillis());
        results.add("99th percentile" + ratio, latency.p99Millis() / peer.latency.p99Millis());
    }
}
