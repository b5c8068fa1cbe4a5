import createClient from "openapi-fetch";
import { currentToken, rejectToken } from "../auth/session";
import type { paths } from "./schema";
import type { ErrorBody } from "./types";

export class ApiError extends Error {
  /** The HTTP status, or null if no answer came. */
  readonly status: number | null;

  constructor(message: string, status: number | null) {
    super(message);
    this.status = status;
  }
}

export const api = createClient<paths>();

const bearer = () => `Bearer ${currentToken() ?? ""}`;

api.use({
  onRequest({ request }) {
    request.headers.set("Authorization", bearer());
  },
  onResponse({ request, response }) {
    // A late refusal of an earlier token must not sign its successor out.
    if (response.status === 401 && request.headers.get("Authorization") === bearer()) rejectToken();
  },
  onError: () => new ApiError("The service does not answer. Is “lutsweep up” running?", null),
});

interface Answer<Data> {
  data?: Data;
  // A proxy in front of the API refuses with a page of its own.
  error?: Partial<ErrorBody> | string;
  response: Response;
}

/** The data of an answer. A refusal is thrown as an ApiError. */
export async function dataOf<Data>(request: Promise<Answer<Data>>): Promise<Data> {
  const { data, error, response } = await request;
  if (response.ok) return data as Data;
  const message = typeof error === "object" ? error.error?.message : undefined;
  throw new ApiError(message ?? `The service answered ${response.status}.`, response.status);
}
