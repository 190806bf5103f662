package hostnameoperator.core;

import java.util.Optional;

/** What has been fetched so far. Asking never waits, and fetches nothing. */
@FunctionalInterface
public interface Answers {
    /** If there is an answer, it has the need's {@link Need#answerType}. */
    Optional<?> latest(Need<?> need);
}
