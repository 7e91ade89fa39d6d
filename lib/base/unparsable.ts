/** A file that cannot be edited safely. `offset` is where in its text the trouble is. */
export class Unparsable extends Error {
  constructor(reason: string, readonly offset: number) {
    super(reason);
  }
}
