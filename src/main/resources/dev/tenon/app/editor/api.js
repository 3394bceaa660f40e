// Requests to the editor's server.
import { useEffect, useState } from "./ui.js";

const page = crypto.randomUUID();

// A query whose page has gone would otherwise run to its end.
addEventListener("pagehide", () => navigator.sendBeacon("api/leave", "{}"));

class Refusal extends Error {
  constructor(problems) {
    super(problems[0].message);
    this.problems = problems;
    this.code = problems[0].code;
  }
}

export async function ask(question, body = {}, signal = undefined) {
  let response;
  try {
    response = await fetch(`api/${question}`, {
      method: "POST",
      body: JSON.stringify({ ...body, page }),
      signal,
    });
  } catch {
    const message = "the editor's server does not answer; start tenon edit again";
    throw new Refusal([{ code: "offline", message }]);
  }
  if (response.ok) {
    return response.json();
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  throw new Refusal(
    isJson
      ? (await response.json()).problems
      : [{ code: "refused", message: await response.text() }],
  );
}

/**
 * Keeps the answer to a question up to date, as {value, problems, pending}. While a new answer is
 * pending, the last one stays on show. A null body asks nothing.
 */
export function useAnswer(question, body, delay = 0) {
  const key = body && JSON.stringify(body);
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    if (!key) {
      return undefined;
    }
    const wanted = new AbortController();
    const attempt = async () => {
      try {
        const value = await ask(question, body, wanted.signal);
        if (!wanted.signal.aborted) {
          setAnswer({ key, value });
        }
      } catch (refusal) {
        if (wanted.signal.aborted) {
          return;
        }
        // The server drops a query in favour of a later request, which may be about the same join.
        if (refusal.code === "cancelled") {
          timer = setTimeout(attempt, 20);
        } else {
          setAnswer({ key, problems: refusal.problems ?? [{ message: refusal.message }] });
        }
      }
    };
    let timer = setTimeout(attempt, delay);
    return () => {
      clearTimeout(timer);
      wanted.abort();
    };
  }, [question, key]);
  return { ...answer, pending: answer.key !== key };
}
