package hostnameoperator.cli;

/** The exit codes of the commands. Users' scripts depend on them. */
final class ExitCode {
    static final int OK = 0;
    static final int FAILED = 1;

    /** This is also picocli's default, which the subcommands use. */
    static final int BAD_USAGE = 2;

    /** {@code plan} found something to change, {@code list} a hostname that needs attention, or {@code check} a fix. */
    static final int FOUND = 3;

    /** {@code plan --fail-on-loss} found a loss. */
    static final int LOSS = 4;

    private ExitCode() {}
}
