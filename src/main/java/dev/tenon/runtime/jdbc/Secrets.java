package dev.tenon.runtime.jdbc;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a connection's passwords out of messages. Drivers quote URLs, and parts of them, freely.
 */
public final class Secrets {
  private static final String NAMES = "\\w*(?:pass|pwd|token|secret|key|credential)\\w*";

  /** Drivers end a value at different characters, so each reading of it is hidden. */
  private static final List<Pattern> IN_URL =
      List.of(
          Pattern.compile("(?i)" + NAMES + "=([^&]+)"),
          Pattern.compile("(?i)" + NAMES + "=([^;]+)"),
          Pattern.compile("(?i)" + NAMES + "=([^&;,)]+)"),
          Pattern.compile("(?i)" + NAMES + "=([^\\s/]+)"),
          Pattern.compile("(?i)" + NAMES + "=\\{(.+?)}"),
          Pattern.compile("//[^/:@?;]*:(.+)@"),
          Pattern.compile("//[^/:@?;]*:([^/:@?;]+)[^@=]*@"),
          Pattern.compile(":[^/:@]+/(.+)@"));

  private static final Pattern PARAMETERS = Pattern.compile("(?is)[?;&\\s].*|" + NAMES + "=.*");

  /** A password by name, or a scheme with settings or a user after it. */
  private static final Pattern CONNECTION =
      Pattern.compile("(?is)[\\s;?&,(](password|pwd)=|\\w:.*([;?&,(]" + NAMES + "=|[:/].*@)");

  private final String url;
  private final List<String> hidden = new ArrayList<>();

  public Secrets(String url, @Nullable String password) {
    this.url = url;
    if (password != null && !password.isEmpty()) {
      hidden.add(password);
    }
    for (Pattern pattern : IN_URL) {
      for (Matcher found = pattern.matcher(url); found.find(); ) {
        hidden.add(found.group(1));
        hidden.add(decoded(found.group(1)));
      }
    }
    hidden.sort(Comparator.comparing(String::length).reversed());
  }

  public static boolean mayBeIn(String text) {
    return CONNECTION.matcher(text).find();
  }

  /** The scheme, host and database of a URL. */
  public static String publicPart(String url) {
    int at = url.lastIndexOf('@');
    String before = at < 0 ? "" : url.substring(0, at);
    if (at < 0 || before.matches("(?s).*[?;&]\\w+=.*")) {
      return PARAMETERS.matcher(url).replaceFirst("");
    }
    String scheme = before.replaceFirst("(?s)^((?:\\w+:){0,3}?//|(?:\\w+:){0,3}).*", "$1");
    return (url.startsWith("jdbc:") || scheme.endsWith("//") ? scheme : "")
        + PARAMETERS.matcher(url.substring(at + 1)).replaceFirst("");
  }

  public String removeFrom(String message) {
    String clean = message.replace(url, publicPart(url));
    for (String secret : hidden) {
      clean = clean.replace(secret, "***");
    }
    return clean;
  }

  private static String decoded(String value) {
    try {
      return URLDecoder.decode(value, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return value;
    }
  }
}
