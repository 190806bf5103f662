package hostnameoperator.check;

import java.util.List;

/**
 * One prerequisite. The names of these components are keys of {@code check --output json}.
 *
 * @param commands lines to paste into a shell. For one that is not met, they fix it or show how.
 */
public record Item(String name, boolean ok, String message, List<String> commands) {}
