package hostnameoperator.status;

import hostnameoperator.api.HostnameBinding;
import hostnameoperator.api.HostnameStatus;
import hostnameoperator.core.Write;
import hostnameoperator.resource.Meta;
import hostnameoperator.resource.Ref;
import org.jspecify.annotations.Nullable;

/** One write to a binding or a status. These follow the writes to routes, and describe their result. */
public sealed interface StatusAction extends Write {

    /** Creates or corrects the binding of a ProviderHost. */
    record ApplyBinding(
            Ref target,
            Meta owner,
            HostnameBinding.Spec spec,
            @Nullable HostnameBinding before) implements StatusAction {}

    /** Sets the status of a binding, or of a ProviderHost. */
    record PatchStatus(Meta subject, @Nullable HostnameStatus before, HostnameStatus status) implements StatusAction {
        @Override
        public Ref target() {
            return subject.ref();
        }
    }

    /** Removes our finalizer and deletes the binding. */
    record ReleaseBinding(HostnameBinding binding) implements StatusAction {
        @Override
        public Ref target() {
            return binding.meta().ref();
        }
    }
}
