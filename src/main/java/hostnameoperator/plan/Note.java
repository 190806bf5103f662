package hostnameoperator.plan;

import hostnameoperator.model.HostnameBinding;
import hostnameoperator.model.HostnameStatus;
import hostnameoperator.model.Meta;
import hostnameoperator.model.Ref;
import org.jspecify.annotations.Nullable;

/** One write to our records. These follow the writes to routes, and describe what came of them. */
public sealed interface Note {
    Ref target();

    /** Creates or corrects the binding of a ProviderHost. */
    record Bind(
            Ref target,
            Meta owner,
            HostnameBinding.Spec spec,
            @Nullable HostnameBinding before) implements Note {}

    /** Sets the status of a binding, or of a ProviderHost. */
    record Tell(Meta subject, HostnameStatus status) implements Note {
        @Override
        public Ref target() {
            return subject.ref();
        }
    }

    /** Lifts our finalizer and removes the binding. */
    record Release(HostnameBinding binding) implements Note {
        @Override
        public Ref target() {
            return binding.meta().ref();
        }
    }
}
