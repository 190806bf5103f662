package hostnameoperator.it;

import static org.assertj.core.api.Assertions.assertThat;

import hostnameoperator.sandbox.Await;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium, with the steps that a reader of the status page takes. */
final class Browser implements AutoCloseable {
    static final int LAPTOP_HEIGHT = 700;
    static final int PHONE_WIDTH = 360;

    final ChromeDriver driver;
    private final String url;
    private final String token;

    Browser(String url, String token) {
        this.url = url;
        this.token = token;
        Path chromium = OptionalPrograms.find("chromium", "chromium-browser", "google-chrome");
        var options = new ChromeOptions()
                .setBinary(chromium.toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-first-run",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                OptionalPrograms.find("chromedriver").toFile())
                        .build(),
                options);
        resize(1200);
    }

    void visit(String path) {
        driver.get(url + path);
    }

    /** Opens a path, and signs in if it is asked to. */
    void open(String path) {
        visit(path);
        if (!texts("#token").isEmpty()) {
            find("#token").sendKeys(token, Keys.ENTER);
            expectText("header", "Sign out");
        }
    }

    /** An open page would reload itself when its next refresh is refused, and so cancel the next navigation. */
    void forgetToken() {
        driver.get("about:blank");
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }

    String path() {
        return driver.getCurrentUrl().substring(url.length());
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The text of each match, even a folded one. It is read in one step, so that no refresh comes in between. */
    List<String> texts(String selector) {
        List<?> texts = (List<?>) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(node => node.innerText || node.textContent)",
                selector);
        return texts.stream().map(String::valueOf).toList();
    }

    String text(String selector) {
        return String.join("\n", texts(selector));
    }

    void expectText(String selector, String... parts) {
        expect(() -> assertThat(text(selector)).contains(parts));
    }

    void expect(Runnable assertion) {
        Await.patiently().ignoreExceptionsInstanceOf(WebDriverException.class).untilAsserted(assertion::run);
    }

    String script(String expression) {
        return String.valueOf(driver.executeScript("return " + expression));
    }

    void focus(String selector) {
        driver.executeScript("document.querySelector(arguments[0]).focus()", selector);
    }

    void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", LAPTOP_HEIGHT, "deviceScaleFactor", 1, "mobile", false));
    }

    void disableScripts(boolean disabled) {
        driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", disabled));
    }

    /** Makes every request fail, as it does when the operator or the port-forward has gone. */
    void disconnect(boolean disconnected) {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", disconnected ? List.of("*") : List.of()));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
