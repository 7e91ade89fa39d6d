// Prints the program and the arguments that it was started with.
console.log(JSON.stringify([Deno.execPath(), ...Deno.args]));
