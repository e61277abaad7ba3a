/** A failure that is explained to the person. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status  0 when there was no answer
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}
