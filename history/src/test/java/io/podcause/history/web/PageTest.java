package io.podcause.history.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.podcause.history.index.Sample;
import io.podcause.model.alert.Alert;
import io.podcause.model.alert.Receipt;
import io.podcause.runtime.Secret;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The page in headless Chromium. */
class PageTest {
    private static final String HTML =
            "<img src=x onerror=\"document.title='run'\"><script>document.title='run'</script> &amp; </pre><h1>big</h1>";
    private static final Alert HOSTILE = Sample.firing(
            "abc", "prod/shop/Deployment/<b>web", "crash.unknown", 5, HTML, "dial db.shop:5432: connection refused");

    private static ChromeDriver browser;
    private Served served;

    private static Optional<File> onPath(String... programs) {
        return Stream.of(programs)
                .flatMap(program -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, program)))
                .filter(File::canExecute)
                .findFirst();
    }

    @BeforeAll
    static void startBrowser() {
        assumeTrue(
                System.getenv("CI") != null
                        || (onPath("chromium", "google-chrome").isPresent()
                                && onPath("chromedriver").isPresent()),
                "needs chromium and chromedriver");
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium", "google-chrome").orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver").orElseThrow())
                        .build(),
                options);
    }

    @AfterAll
    static void stopBrowser() {
        Optional.ofNullable(browser).ifPresent(ChromeDriver::quit);
    }

    @BeforeEach
    void serve(@TempDir Path folder) {
        served = new Served(folder);
        served.sample
                .addResolved(Sample.firing("def", "prod/shop/Deployment/<b>web", "image.registry-dns", 500), 400)
                .addResolved(Sample.firing("ghi", "edge/data/Job/backup", "crash.unknown", 90), 80)
                .add(HOSTILE)
                .deliver(HOSTILE, "team", Receipt.Outcome.REFUSED, "HTTP 404");
        width(1200);
    }

    @AfterEach
    void stop() {
        served.close();
    }

    private static void width(int pixels) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", pixels, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    }

    private void open(String query, String until) {
        browser.get(served.server.url() + query);
        expect("main", until);
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    /** Read in one step, since a refresh may replace the elements. */
    private static List<String> texts(String selector) {
        return ((List<?>) browser.executeScript(
                        "return [...document.querySelectorAll(arguments[0])].map(it => it.innerText)", selector))
                .stream().map(String::valueOf).toList();
    }

    private static void expect(String selector, String... parts) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(String.join("\n", texts(selector))).contains(parts));
    }

    @Test
    void theOverviewIsLive() {
        open("", "Open now: 1");
        expect("#clusters", "edge silent for 10 min", "prod heard");
        expect(".legend", "crash.unknown", "image.registry-dns");
        expect(".pair .rows li:first-child", "Deployment/<b>web", "2 incidents");
        assertThat(texts(".incidents a")).containsExactly("Deployment <b>web", "Job backup", "Deployment <b>web");
        assertThat(texts(".bars a")).hasSize(3);

        served.behind = 1234;
        served.sample.add(Sample.resolved(HOSTILE, 0));
        expect("main", "Open now: 0");
        expect("#notice", "Catching up with Kafka, 1,234 records to go");

        served.server.close();
        expect("#notice", "podcause does not answer");
    }

    @Test
    void filtersAreTypedFromTheKeyboardAndKeptInTheAddress() {
        open("", "Open now: 1");

        new Actions(browser).sendKeys("/", "backup", Keys.ENTER).perform();

        expect("main", "No open incident fits");
        assertThat(browser.getCurrentUrl()).endsWith("/?q=backup");
        open("?cause=image&since=1d", "Resolved");
        assertThat(texts(".incidents code")).containsExactly("image.registry-dns");
        assertThat(find("[name=cause]").getDomProperty("value")).isEqualTo("image");
        browser.get(served.server.url() + "?since=soon");
        expect("#notice", "since: expected a duration");
    }

    @Test
    void aLogLineFullOfHtmlStaysText() {
        open("?incident=abc", "Next steps");

        assertThat(find(".evidence").getText()).startsWith(HTML + "\n");
        assertThat(texts("main img, main script, .evidence h1, h1 b")).isEmpty();
        assertThat(browser.getTitle()).isEqualTo("Deployment <b>web: crash.unknown");
        assertThat(texts("mark")).containsExactly("db.shop:5432", "refused");
        expect(
                "main",
                "app image: v1 → v2",
                "First failure",
                "Opened: refused by the receiver (HTTP 404)",
                "image.registry-dns");
    }

    @Test
    void aCommandIsCopiedAsItIs() {
        open("?incident=abc", "Next steps");

        find(".command button").sendKeys(Keys.ENTER);
        await().until(() -> "kubectl -n shop logs 'web-1'"
                .equals(browser.executeScript("return getSelection().toString().trim()")));
        find(".head button").click();
        find("[name=reason]").sendKeys(Keys.chord(Keys.CONTROL, "v"));

        assertThat(find("[name=reason]").getDomProperty("value")).isEqualTo("kubectl -n shop logs 'web-1'");
    }

    @Test
    void anIncidentIsSilencedAndTheSilenceEndedBehindALogin() {
        served.guard(new WebSettings(new Secret("0123456789abcdef"), null), false);
        browser.get(served.server.url().replace("//", "//ann:0123456789abcdef@") + "?incident=abc");
        expect("main", "Next steps");

        find(".head button").sendKeys(Keys.ENTER);
        find("[name=reason]").sendKeys("<i>known</i>", Keys.ENTER);

        expect("main", "Silenced", "ann: <i>known</i>");
        assertThat(served.silences.active(Instant.now()))
                .singleElement()
                .matches(it -> it.match().fits(HOSTILE));
        find("[aria-label^='End silence']").click();
        await().until(() -> served.silences.active(Instant.now()).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"'', Resolved", "?incident=abc, Next steps"})
    void itFitsAPhoneAndHasADarkSide(String query, String text) {
        width(360);
        open(query, text);
        String light = find("body").getCssValue("background-color");

        find("#theme").click();

        assertThat(find("body").getCssValue("background-color")).isNotEqualTo(light);
        assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(360);
    }
}
