package dev.tenon.app.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. With {@code -Dscreenshots=DIR} it leaves pictures of each state there. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final ChromeDriver driver;

  Browser(Path profile) {
    ChromeOptions options = new ChromeOptions().setBinary(onPath("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--user-data-dir=" + profile);
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "SEVERE"));
    // With both programs named, Selenium Manager never runs, so nothing is downloaded or reported.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver")).build(),
            options);
    driver.manage().timeouts().implicitlyWait(Duration.ZERO);
    resize(1280, 800);
    driver.executeCdpCommand(
        "Browser.grantPermissions",
        Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
  }

  void downloadTo(Path folder) {
    driver.executeCdpCommand(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", folder.toString()));
  }

  String clipboard() {
    return String.valueOf(
        driver.executeAsyncScript(
            "navigator.clipboard.readText().then(arguments[0], error => arguments[0](`${error}`))"));
  }

  /** Does the work in a new tab on that address, and comes back. */
  void inOtherTab(URI address, Runnable work) {
    String first = driver.getWindowHandle();
    driver.switchTo().newWindow(WindowType.TAB);
    open(address);
    work.run();
    driver.close();
    driver.switchTo().window(first);
  }

  void reload() {
    driver.navigate().refresh();
  }

  /** Presses Tab until the control with that name has the focus. */
  void tabTo(String name) {
    for (int presses = 0; !focused().equals(name); presses++) {
      assertThat(presses).as("presses of Tab on the way to " + name).isLessThan(100);
      keys(Keys.TAB);
    }
  }

  private static File onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(program + " is not on PATH"));
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  void open(URI address) {
    driver.get(address.toString());
  }

  Object script(String script) {
    return driver.executeScript(script);
  }

  /** Repeats the check until it passes. */
  void eventually(Runnable check) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        check.run();
        return;
      } catch (AssertionError | WebDriverException e) {
        if (System.nanoTime() > deadline) {
          screenshot("failure");
          throw new AssertionError(e.getMessage() + "\nConsole: " + errors(), e);
        }
        LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
      }
    }
  }

  private WebElement find(By by) {
    eventually(() -> driver.findElement(by));
    return driver.findElement(by);
  }

  WebElement find(String css) {
    return find(By.cssSelector(css));
  }

  List<String> texts(String css) {
    String read =
        "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText.trim())";
    return ((List<?>) driver.executeScript(read, css)).stream().map(String::valueOf).toList();
  }

  void see(String css, String... texts) {
    eventually(() -> assertThat(texts(css)).containsExactly(texts));
  }

  void seeText(String css, String part) {
    eventually(() -> assertThat(String.join("\n", texts(css))).contains(part));
  }

  /** Presses Enter on the last button with that text, which is a dialog's if one is open. */
  void press(String button) {
    String path = "//button[normalize-space(text())='" + button + "']";
    find(By.xpath(texts("dialog").isEmpty() ? path : "//dialog" + path)).sendKeys(Keys.ENTER);
  }

  /** Replaces the text of the control with that name. */
  void fill(String name, CharSequence... text) {
    WebElement box = find("[name='" + name + "']");
    box.sendKeys(Keys.chord(Keys.CONTROL, "a"));
    box.sendKeys(text);
  }

  /** Types at the end of an SQL box. */
  void typeSql(String field, String sql) {
    driver.executeScript("arguments[0].focus()", find("[data-field='" + field + "'] textarea"));
    keys(Keys.END, sql, Keys.ESCAPE);
  }

  void keys(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  String focused() {
    return driver.switchTo().activeElement().getAccessibleName();
  }

  /**
   * What the page's scripts have thrown or been refused. Answers that report a problem are fine.
   */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("status of 422"))
        .toList();
  }

  void screenshot(String name) {
    String folder = System.getProperty("screenshots");
    if (folder != null) {
      try {
        for (int[] size : new int[][] {{1920, 1080}, {1280, 800}}) {
          resize(size[0], size[1]);
          // The SQL boxes lay themselves out again a moment later.
          LockSupport.parkNanos(Duration.ofMillis(150).toNanos());
          Files.write(
              Files.createDirectories(Path.of(folder)).resolve(name + "-" + size[0] + ".png"),
              driver.getScreenshotAs(OutputType.BYTES));
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void close() {
    driver.quit();
  }
}
