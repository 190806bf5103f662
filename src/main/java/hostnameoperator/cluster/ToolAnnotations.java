package hostnameoperator.cluster;

import java.util.regex.Pattern;

/** The annotations that tools put on objects as their own records. They are no settings, so losing one is no loss. */
public final class ToolAnnotations {
    private static final Pattern KEYS =
            Pattern.compile("([^/]+\\.)?(kubectl\\.kubernetes\\.io|cattle\\.io|meta\\.helm\\.sh"
                    + "|argocd\\.argoproj\\.io|toolkit\\.fluxcd\\.io|velero\\.io|policies\\.kyverno\\.io)/.*");

    private ToolAnnotations() {}

    public static boolean isRecord(String key) {
        return KEYS.matcher(key).matches();
    }
}
