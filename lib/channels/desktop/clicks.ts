// Banners that are up, and whose click would reach this process.

/** Whoever acts on clicks. */
export interface ClickListener {
  clicked(alertId: string): void;
  /** A banner has gone. */
  closed(): void;
}

let listener: ClickListener | undefined;
/** The alert that each banner leads to. */
const banners = new Map<string, string>();

/** From now on, banners that this process shows can be clicked. It must stay while `isListening`. */
export function listenForClicks(given: ClickListener): void {
  listener = given;
}

/** Whether a click would be acted on. */
export function takesClicks(): boolean {
  return listener !== undefined;
}

/** Whether a banner is up that can be clicked. */
export function isListening(): boolean {
  return banners.size > 0;
}

/** Notes a banner, by a name that starts with that of its daemon. */
export function bannerShown(name: string, alertId: string): void {
  banners.set(name, alertId);
}

/** Acts on a click, if the banner is one of ours. */
export function bannerClicked(name: string): void {
  const alertId = banners.get(name);
  if (alertId !== undefined) listener?.clicked(alertId);
}

/** Forgets every banner whose name starts so. */
export function bannersGone(prefix: string): void {
  for (const name of banners.keys()) if (name.startsWith(prefix) && banners.delete(name)) listener?.closed();
}
