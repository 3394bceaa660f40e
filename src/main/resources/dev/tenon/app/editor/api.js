// Requests to the editor's server.
import { useEffect, useState } from "./ui.js";

const page = crypto.randomUUID();

// A query whose page has gone would otherwise run to its end.
addEventListener("pagehide", () => navigator.sendBeacon("api/leave", JSON.stringify({ page })));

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
 * The answer to a question, as {value}, {problems} or {pending}; a null body asks nothing. The
 * answer to an earlier body is never its `value`. It is `previous`, for a form that must stay put.
 */
export function useAnswer(question, body, delay = 0) {
  const key = body && JSON.stringify(body);
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    if (!key) {
      return undefined;
    }
    const wanted = new AbortController();
    const settle = (outcome) =>
      wanted.signal.aborted ||
      setAnswer(({ value, previous }) => ({ key, previous: value ?? previous, ...outcome }));
    const attempt = async () => {
      try {
        settle({ value: await ask(question, body, wanted.signal) });
      } catch (refusal) {
        // The server stops a query to let another go first, and this one is still wanted.
        if (refusal.code === "cancelled" && !wanted.signal.aborted) {
          timer = setTimeout(attempt, 20);
        } else {
          settle({ problems: refusal.problems ?? [{ message: refusal.message }] });
        }
      }
    };
    let timer = setTimeout(attempt, delay);
    return () => {
      clearTimeout(timer);
      wanted.abort();
      setAnswer(({ value, previous }) => ({ previous: value ?? previous }));
    };
  }, [question, key]);
  return key && answer.key === key
    ? answer
    : { pending: true, previous: answer.value ?? answer.previous };
}
