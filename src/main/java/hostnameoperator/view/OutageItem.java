package hostnameoperator.view;

import hostnameoperator.api.Outage;
import jakarta.json.bind.annotation.JsonbPropertyOrder;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An outage in the API, with the same fields as in its HostnameBinding. */
@JsonbPropertyOrder({"start", "end", "reason", "count"})
public record OutageItem(Instant start, @Nullable Instant end, String reason, int count) {
    static OutageItem of(Outage outage) {
        return new OutageItem(outage.start(), outage.end(), outage.reason(), outage.count());
    }
}
