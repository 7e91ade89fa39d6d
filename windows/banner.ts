/** What a toast or a balloon shows. */
export interface Banner {
  title: string;
  body: string;
  /** Names it for withdrawal. A later banner with the same tag replaces it. At most 64 characters. */
  tag: string;
  silent: boolean;
  /** A toast stays on the screen until it is dismissed or withdrawn. */
  stays?: boolean;
}
