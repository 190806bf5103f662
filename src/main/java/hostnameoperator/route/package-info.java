/** How each kind of route and child looks, and whether an existing one matches. */
@NullMarked
package hostnameoperator.route;

import org.jspecify.annotations.NullMarked;
