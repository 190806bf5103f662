package hostnameoperator.web.ui;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.api.Severity;
import hostnameoperator.api.SiteState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeadlineTest {
    private static final Headline HEALTHY = new Headline(Map.of(SiteState.SERVING, 3), 0, 0);
    private static final Notice NO_LEADER = new Notice(Severity.BAD, "No instance leads", "");
    private static final Notice SUSPENDED = new Notice(Severity.WARN, "HostnameOperator a is suspended", "");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1200 | 0 | 0 | 0 | 0 | 0 | GOOD | All 1,200 sites are serving
            0    | 0 | 0 | 0 | 0 | 0 | PENDING | There are no hostnames yet
            2    | 0 | 1 | 0 | 0 | 0 | GOOD | No hostname needs attention
            2    | 0 | 0 | 1 | 0 | 0 | PENDING | No fault was found, but 1 site could not be checked
            2    | 1 | 0 | 0 | 0 | 0 | BAD  | 1 of 3 sites is down
            2    | 2 | 0 | 0 | 1 | 0 | BAD  | 2 of 4 sites are down, and 1 more needs attention
            3    | 0 | 0 | 0 | 2 | 0 | WARN | 2 of 3 hostnames need attention
            3    | 0 | 0 | 0 | 0 | 1 | WARN | 1 removal is stuck
            """)
    void itSaysWhatIsKnownAboutTheSites(
            int serving, int down, int starting, int unknown, int others, int stuck, Severity tone, String words) {
        var sites = Map.of(
                SiteState.SERVING,
                serving,
                SiteState.DOWN,
                down,
                SiteState.STARTING,
                starting,
                SiteState.UNKNOWN,
                unknown);

        assertThat(new Headline(sites, others, stuck).mark(List.of(), List.of()))
                .isEqualTo(new StatusBadge(tone, words));
    }

    @Test
    void itNeverCallsThingsWellWhileTheOperatorIsNot() {
        assertThat(HEALTHY.mark(List.of(NO_LEADER), List.of()))
                .isEqualTo(new StatusBadge(Severity.BAD, "No instance leads"));
        assertThat(HEALTHY.mark(List.of(), List.of("a")))
                .isEqualTo(new StatusBadge(Severity.BAD, "HostnameOperator a is not Ready"));
    }

    @Test
    void itSaysThatSitesServeOnlyIfRequestsHaveReachedThem() {
        assertThat(new Headline(Map.of(SiteState.UNVERIFIED, 3), 0, 0).mark(List.of(), List.of()))
                .isEqualTo(new StatusBadge(
                        Severity.PENDING, "No fault was found, but no request was tried or none got through"));
        assertThat(new Headline(Map.of(SiteState.UNVERIFIED, 1, SiteState.SERVING, 2), 0, 0)
                        .mark(List.of(), List.of())
                        .label())
                .isEqualTo("No fault was found, and requests reached 2 of 3 sites");
    }

    @Test
    void aSiteThatIsDownDoesNotHideAHostnameOperatorThatIsNotReady() {
        assertThat(new Headline(Map.of(SiteState.DOWN, 1, SiteState.SERVING, 2), 0, 0)
                        .mark(List.of(), List.of("a"))
                        .label())
                .isEqualTo("1 of 3 sites is down. HostnameOperator a is not Ready");
    }

    @ParameterizedTest
    @CsvSource({"1, 2, BAD, 1 of 10 down", "0, 1, WARN, 1 of 10 needs attention", "0, 0, NONE, 10 hostnames"})
    void aHostnameOperatorCountsItsWorstSites(int down, int others, Severity tone, String words) {
        assertThat(new Headline(Map.of(SiteState.DOWN, down, SiteState.SERVING, 10 - down), others, 0).brief())
                .isEqualTo(new StatusBadge(tone, words));
    }

    @Test
    void aNoticeDoesNotHideSitesThatAreDown() {
        assertThat(new Headline(Map.of(SiteState.DOWN, 2), 0, 0).mark(List.of(SUSPENDED), List.of()))
                .isEqualTo(new StatusBadge(Severity.BAD, "HostnameOperator a is suspended. 2 of 2 sites are down"));
    }
}
