package dev.tenon.app.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.SameSite;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Lets a request in only from the editor's own page, opened by whoever was shown its address. */
final class Guard {
  private static final int TOKEN_BYTES = 24;

  /** Ace writes its own style elements and draws with data: images. */
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:;"
          + " style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none';"
          + " frame-ancestors 'none'";

  private final String token;

  Guard() {
    byte[] secret = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(secret);
    token = HexFormat.of().formatHex(secret);
  }

  String token() {
    return token;
  }

  void check(Context request) {
    request.header("Content-Security-Policy", POLICY);
    request.header("X-Content-Type-Options", "nosniff");
    request.header("Cross-Origin-Resource-Policy", "same-origin");
    request.header("Referrer-Policy", "same-origin");
    request.header("Cache-Control", "no-store");

    int port = request.req().getLocalPort();
    String suffix = port == 80 ? "" : ":" + port;
    // Any other name may be a foreign site's, made to resolve to this machine.
    String host = request.header("Host");
    if (!("127.0.0.1" + suffix).equals(host) && !("localhost" + suffix).equals(host)) {
      throw new ForbiddenResponse("The editor answers only at 127.0.0.1.");
    }
    String origin = request.header("Origin");
    if (origin != null && !origin.equals("http://" + host)) {
      throw new ForbiddenResponse("The editor answers only its own page.");
    }
    // Cookies do not tell ports apart, so each editor has its own name for one.
    String cookie = "tenon-" + port;
    if (isToken(request.queryParam("token"))) {
      request.cookie(
          new Cookie(cookie, token, "/", -1, false, 0, true, null, null, SameSite.STRICT));
    } else if (!isToken(request.cookie(cookie))) {
      throw new ForbiddenResponse("Open the address that tenon edit printed, with its token.");
    }
  }

  private boolean isToken(@Nullable String given) {
    return given != null && MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8));
  }
}
