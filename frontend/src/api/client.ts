import createClient from "openapi-fetch";
import { proofHeader, rejectProof } from "../auth/session";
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

/** Asks for a whole list in one page. */
export const ALL = { params: { query: { limit: 1000 } } };

api.use({
  onRequest({ request }) {
    const header = proofHeader();
    if (header) request.headers.set(...header);
  },
  onResponse({ request, response }) {
    // A late refusal of an earlier proof must not sign its successor out.
    const header = proofHeader();
    if (response.status === 401 && header && request.headers.get(header[0]) === header[1]) {
      rejectProof();
    }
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
