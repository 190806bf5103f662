/** Says in one sentence what is wrong with a hostname, and what to do about it, for the page and {@code explain}. */
@NullMarked
package hostnameoperator.status.advice;

import org.jspecify.annotations.NullMarked;
