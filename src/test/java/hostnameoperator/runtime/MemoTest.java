package hostnameoperator.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemoTest {
    @Test
    void aRepeatedArgumentIsComputedOnce() {
        List<String> computed = new ArrayList<>();
        var memo = new Memo<String, Boolean>(computed::add);
        List.of("a", "b", "a", "b").forEach(memo::get);
        assertThat(computed).containsExactly("a", "b");
    }

    @Test
    void argumentsThatShareASlotKeepTheirOwnResults() {
        var memo = new Memo<String, String>(text -> text + "!");
        assertThat("Aa").hasSameHashCodeAs("BB");
        assertThat(List.of(memo.get("Aa"), memo.get("BB"), memo.get("Aa"))).containsExactly("Aa!", "BB!", "Aa!");
    }
}
