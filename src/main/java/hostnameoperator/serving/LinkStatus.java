package hostnameoperator.serving;

import hostnameoperator.text.Text;

/**
 * What is known about one link.
 *
 * @param message plain sentences. They may quote a tenant's or a controller's text.
 */
public record LinkStatus(Link link, State state, String message) {
    private static final int MAX_MESSAGE = 1024;

    public enum State {
        OK,
        BROKEN,
        STARTING,
        /** It could not be read or judged. */
        UNKNOWN,
        /** There is nothing to judge, such as the endpoints of a missing Service. */
        SKIPPED
    }

    public LinkStatus {
        message = Text.line(message, MAX_MESSAGE);
    }
}
