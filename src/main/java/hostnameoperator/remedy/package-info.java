/** What a feature's advice is made of: a cause, an action, and commands to paste. */
@NullMarked
package hostnameoperator.remedy;

import org.jspecify.annotations.NullMarked;
