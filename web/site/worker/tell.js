/** @import { ToPage } from "../protocol.js" */

/** @param {ToPage} news */
export function tell(news) {
  postMessage(news);
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}
