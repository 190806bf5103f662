package hostnameoperator.model;

/** An object in the cluster, decoded as far as the operator needs it. */
public interface Resource {
    Meta meta();
}
