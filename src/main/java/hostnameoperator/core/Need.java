package hostnameoperator.core;

/**
 * Something that a plan depends on and that no watch delivers. A plan only names it, and is made again when the answer
 * has been fetched. Equal needs share one answer, so each is a record.
 */
public interface Need<T> {
    Class<T> answerType();
}
