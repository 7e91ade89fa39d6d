/** Whether an agent's process is still there. */
export function isAlive(pid: string): boolean {
  try {
    Deno.kill(Number(pid), 0);
    return true;
  } catch (error) {
    return !(error instanceof Deno.errors.NotFound);
  }
}
