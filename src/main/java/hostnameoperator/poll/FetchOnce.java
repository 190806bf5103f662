package hostnameoperator.poll;

import static java.util.stream.Collectors.toMap;

import hostnameoperator.core.Answers;
import hostnameoperator.core.Need;
import hostnameoperator.core.Needs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The answers for a command, which waits for each and never fetches one twice. */
public final class FetchOnce implements Answers {
    private final Map<Need<?>, Object> answers = new HashMap<>();

    /** How to fetch the needs of one type, and how many of them at a time. */
    public record Source<N extends Need<T>, T>(Class<N> type, int parallel, Function<N, CompletableFuture<T>> fetch) {}

    @Override
    public Optional<?> latest(Need<?> need) {
        return Optional.ofNullable(answers.get(need));
    }

    /**
     * Plans each subject, fetches what it lacks, and plans it again, until these sources have nothing new for it. An
     * answer can add a need or end one, so a subject uses a source only when it lacks nothing from an earlier one.
     */
    public <S> void complete(Collection<S> subjects, Function<S, Needs> plan, List<Source<?, ?>> sources) {
        for (Collection<S> waiting = subjects; !waiting.isEmpty(); ) {
            Set<Need<?>> lacking = new LinkedHashSet<>();
            List<S> next = new ArrayList<>();
            for (S subject : waiting) {
                Needs needs = plan.apply(subject);
                for (Source<?, ?> source : sources) {
                    List<? extends Need<?>> unanswered = needs.of(source.type()).stream()
                            .filter(need -> !answers.containsKey(need))
                            .toList();
                    if (!unanswered.isEmpty()) {
                        lacking.addAll(unanswered);
                        next.add(subject);
                        break;
                    }
                }
            }
            sources.forEach(source -> fetch(source, lacking));
            waiting = next;
        }
    }

    private <N extends Need<T>, T> void fetch(Source<N, T> source, Set<Need<?>> lacking) {
        List<N> needs = lacking.stream()
                .filter(source.type()::isInstance)
                .map(source.type()::cast)
                .toList();
        for (int from = 0; from < needs.size(); from += source.parallel()) {
            needs.subList(from, Math.min(from + source.parallel(), needs.size())).stream()
                    .collect(toMap(need -> need, source.fetch()))
                    .forEach((need, answer) -> answers.put(need, answer.join()));
        }
    }
}
