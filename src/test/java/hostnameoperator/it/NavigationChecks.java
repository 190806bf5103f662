package hostnameoperator.it;

import static hostnameoperator.it.BrowserIT.OPERATOR;
import static hostnameoperator.sandbox.Lease.aLease;
import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Lease;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** How a reader gets from one view to another. {@link BrowserIT} runs these. */
abstract class NavigationChecks {
    private final Browser browser = BrowserIT.browser();

    private void search(String text, String found) {
        browser.find("input[name=query]").clear();
        browser.find("input[name=query]").sendKeys(text, Keys.ENTER);
        browser.expect(() -> assertThat(browser.texts(".hosts tbody th")).containsExactly(found));
    }

    @Test
    void staffPasteATenantsUrlAndReachItsViewByKeyboardAlone() {
        browser.open("/");

        search("http://B\u00fccher.example/cart?id=1", "xn--bcher-kva.example");
        assertThat(browser.find("input[name=query]").getDomProperty("value")).contains("B\u00fccher");
        browser.find(".hosts a").sendKeys(Keys.ENTER);

        browser.expectText("#headline", "No fault was found");
    }

    @Test
    void theShortenedOwnerAndTheDseqOfARowFindItAgain() {
        browser.open("/");
        String row = "[id='host-" + BrowserIT.CLOSED.host() + "'] ";

        search(
                browser.text(row + "[data-label=Owner]") + " " + browser.text(row + "[data-label=dseq]"),
                BrowserIT.CLOSED.host());

        assertThat(browser.texts("#partial")).isEmpty();
    }

    @Test
    void namesThatOnlyContainTheSearchAreSetApart() {
        Lease other = OPERATOR.provider.declare(aLease().of(Lease.OTHER_OWNER).withHost("mega.fine.example"));
        try {
            browser.open("/?query=a.fine.example");

            browser.expect(() -> assertThat(browser.texts(".hosts tbody th, #partial td"))
                    .containsExactly("a.fine.example", "Names that only contain the search text", other.host()));
        } finally {
            BrowserIT.remove(other);
        }
    }

    @ParameterizedTest
    @CsvSource({".findings .count, b.fine", "'#operator-apps > a', b.fine.example"})
    void aSearchFindsAHostnameOutsideTheListThatALinkOpened(String link, String text) {
        browser.open("/");
        browser.find(link).click();
        browser.expect(() -> assertThat(browser.texts(".hosts tbody th")).isEqualTo(BrowserIT.NO_GATEWAY.hosts()));

        search(text, "b.fine.example");
    }

    @Test
    void afterBackTheSearchBoxAgreesWithTheRows() {
        browser.open("/");
        search("a.fine", "a.fine.example");
        search("b.fine", "b.fine.example");

        browser.driver.navigate().back();

        browser.expect(() -> {
            assertThat(browser.texts(".hosts tbody th")).containsExactly("a.fine.example");
            assertThat(browser.find("input[name=query]").getDomProperty("value"))
                    .isEqualTo("a.fine");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"/hostnames/www.a.fine.example", "/?query=https://www.a.fine.example/"})
    void anUndeclaredHostnameLeadsToTheLeaseThatHasItsParent(String path) {
        browser.open(path);

        assertThat(browser.text("main")).contains(BrowserIT.FINE.id().toString(), "must add it to accept");
    }

    @Test
    void pagesFollowOneAnother() {
        browser.open("/?limit=5");

        browser.find("a[rel=next]").click();

        browser.expectText("nav", "6 to 8 of 8");
        assertThat(browser.texts("a[rel=next]")).isEmpty();
    }

    @Test
    void aPagePastTheEndShowsTheLastOneThatHasRows() {
        browser.open("/?query=fine.example&limit=1&offset=2");

        assertThat(browser.text("nav")).contains("2 to 2 of 2");
        assertThat(browser.find("a[rel=prev]").getDomAttribute("href")).isEqualTo("/?query=fine.example&limit=1");
    }

    @ParameterizedTest
    @CsvSource({
        "/?attention=true, sites are down",
        "/hostnames, sites are down",
        "/hostnames/b%C3%BCcher.example, xn--bcher-kva.example",
        "/hostnames/a.fine.example/, a.fine.example"
    })
    void signingInLeadsToTheLinkThatWasOpened(String path, String heading) {
        browser.forgetToken();

        browser.open(path);

        assertThat(browser.path()).isEqualTo(path);
        assertThat(browser.text("h1")).contains(heading);
        assertThat(browser.script("document.cookie")).isEmpty();
    }

    @Test
    void afterSigningOutATokenWithoutPermissionIsRefused() {
        browser.open("/");
        browser.find("header button").click();
        browser.expectText("h1", "Sign in");

        browser.find("#token").sendKeys(ReaderTokens.withoutPermission(OPERATOR, "stranger"), Keys.ENTER);

        browser.expectText("form .alarm", "may not list HostnameBindings");
    }

    @Test
    void openingTheAddressForSigningOutSignsOut() {
        browser.open("/");

        browser.visit("/sign-out");
        browser.visit("/no-such-page");

        assertThat(browser.text("h1")).isEqualTo("Sign in");
    }

    @Test
    void backWorksAfterAMistypedToken() {
        browser.forgetToken();
        browser.visit("/hostnames/a.fine.example");
        for (String typo : List.of("mistyped", "mistyped again")) {
            WebElement field = browser.find("#token");
            field.sendKeys(typo, Keys.ENTER);
            browser.expect(() -> assertThat(browser.find("#token")).isNotEqualTo(field));
            browser.expectText("#refusal", "A valid Kubernetes token is required.");
        }
        browser.find("#token").sendKeys(BrowserIT.staff, Keys.ENTER);
        browser.expectText("h1", "a.fine.example");

        browser.driver.navigate().back();

        browser.expectText("h1", "a.fine.example");
    }

    @ParameterizedTest
    @CsvSource({"/hostnames/a.fine.example%2Fcart, Bad Request", "/no-such-page, Not Found"})
    void aBadAddressGetsOurOwnErrorPage(String path, String heading) {
        browser.open("/");

        browser.open(path);

        assertThat(browser.text("main")).contains(heading, "Go to the overview");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/hostnames/www.shop.test", "/hostnames/zz-closed.example"})
    void aViewReadsWithoutJavaScriptAndFitsAPhone(String path) {
        browser.open("/");
        browser.resize(Browser.PHONE_WIDTH);
        browser.disableScripts(true);
        try {
            browser.open(path);

            assertThat(browser.find("main").getText()).contains("site", "Ready");
            assertThat(Integer.parseInt(browser.find("html").getDomProperty("scrollWidth")))
                    .isLessThanOrEqualTo(Browser.PHONE_WIDTH);
        } finally {
            browser.disableScripts(false);
            browser.resize(1200);
        }
    }
}
