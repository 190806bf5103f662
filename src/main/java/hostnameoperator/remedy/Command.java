package hostnameoperator.remedy;

/**
 * A line to paste into a shell.
 *
 * @param effect what else it affects, in full sentences. It is empty only for a command that just reads.
 */
public record Command(String purpose, String line, String effect) {}
