package hostnameoperator.core;

/** The result of a step that only judges routes. */
public record Ruling(Verdicts verdicts, Effects effects) {}
