package hostnameoperator.core;

import hostnameoperator.resource.Ref;

/** One request that changes an object. The controller applies every kind of write in the same way. */
public interface Write {
    Ref target();
}
