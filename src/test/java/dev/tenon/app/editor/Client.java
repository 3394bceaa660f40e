package dev.tenon.app.editor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.spec.JoinSpec;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/**
 * Talks to an editor as its page does. It writes its own requests, since HttpClient sets the Host.
 */
final class Client {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final URI address;

  record Response(int status, String headers, String body) {}

  Client(Editor editor) {
    this.address = editor.address();
  }

  String host() {
    return "Host: " + address.getAuthority();
  }

  String withToken(String path) {
    return path + "?" + address.getQuery();
  }

  Response send(String method, String target, String body, String... headers) throws IOException {
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      String request =
          "%s %s HTTP/1.0\r\n%s\r\nContent-Length: %d\r\n\r\n%s"
              .formatted(
                  method, target, String.join("\r\n", headers), body.getBytes(UTF_8).length, body);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Response(Integer.parseInt(parts[0].split(" ")[1]), parts[0], parts[1]);
    }
  }

  /** Asks about a spec, given as YAML or as an earlier answer's JSON. */
  JsonNode ask(String question, Object spec, Object... keysAndValues) throws IOException {
    Map<Object, Object> body = new HashMap<>();
    body.put(
        "spec", spec instanceof String yaml ? JSON.readTree(JoinSpec.parse(yaml).toJson()) : spec);
    for (int i = 0; i < keysAndValues.length; i += 2) {
      body.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return JSON.readTree(
        send("POST", withToken("/api/" + question), JSON.writeValueAsString(body), host()).body);
  }

  JsonNode open() throws IOException {
    return ask("open", Map.of());
  }

  /** The message of an answer's first problem; empty if it has none. */
  static String problem(JsonNode answer) {
    return answer.at("/problems/0/message").asText();
  }
}
