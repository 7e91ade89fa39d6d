// Whether a line speaks of a credential.
import { hasPhrase, phraseLength } from "./phrase_lists.ts";

/**
 * `clear`: it names a credential. `indirect`: it names something that goes with one, such as "password policy".
 * `vague`: it has a word that may mean one, such as "key" or "login".
 */
export type Mention = "clear" | "indirect" | "vague";

const CLEAR = `password*, passwd, pass word, passphrase*, pass phrase, passcode*, pgpassword, pgpass, dbpass, db pass,
  storepass, keypass, requirepass, masterauth, admin pass, root pass, smtp pass, community string, pw, secret, secrets,
  secretkey, token, authtoken, apitoken, credential*, creds, psk, otp, totp, mnemonic, bearer, basic auth, apikey*,
  api key*, security question*, security answer*, snmp community, access key*, private key*, signing key*,
  encryption key*, license key*, licence key*, master key*, account key*, recovery key*, product key*, shared key*,
  wifi key, wi fi key, recovery code*, backup code*, verification code*, access code*, security code*, fa code*,
  mfa code*, one time code*, door code*, unlock code*, invite code*, activation code*, auth code*, pairing code*,
  seed phrase, recovery phrase, seed words, recovery words, backup words, logging in as, logging in with,
  signing in as, signing in with, to log in, to sign in, log in as, log in with, log in using, login as, login with,
  login is, login:, logged in as, logged in with, sign in as, sign in with, sign in using, signed in as,
  signed in with, pin is, pin:, pin=, pin code, the pin, pwd:, pwd=, pass is, and pass,
  密码, 密碼, 密钥, 密鑰, 秘钥, 私钥, 口令, 令牌, 凭证, 凭据, 验证码, 驗證碼, 授权码, 恢复码, 激活码, 邀请码, 动态码, 安全码, 配对码, 兑换码, 访问码, 提取码,
  助记词, 账密, 비밀번호, 비밀 번호, 비번, 암호, 패스워드, 토큰, 시크릿, api 키, 비밀 키, 비밀키, 액세스 키, 인증 키, 인증키,
  개인 키, 인증번호, 인증 번호, 인증 코드, 복구 코드, 복구 문구, 자격 증명, パスワード, トークン, 暗証, парол, токен,
  contraseña, senha, passwort*, kennwort, zugangsdaten, mot de passe, jeton, wachtwoord, hasło, hasła, heslo, lösenord*,
  passord*, adgangskode*, salasana*, jelszó, şifre, parola, kata sandi, mật khẩu, รหัสผ่าน, पासवर्ड, كلمة المرور, סיסמ,
  κωδικ, 秘密鍵, apiキー`;

/** Words that are clear only in capitals or before a value, and the address and slash that begin a login. */
const CLEAR_AS_WRITTEN =
  /(?:\b|_)(?:PIN|PAT|AUTH)\b|[a-z]passw(?:or)?d ?[=:]|_(?:PASS|PWD)\b|(?:\b|_)(?:pass|auth|pin|pat) ?[=:] ?\D|-pass |\bcode(?: is| was|:)? `?\d{4}|@[\w.]{1,60}\W? \/ /;

/** A line with none of these is spared compiling that pattern. */
const SIGNS_AS_WRITTEN = ["pin", "pat", "auth", "pass", "pwd", "code", "@"];

const VAGUE =
  `key, keys, tokens, auth, oauth, authenticat*, authorization, login*, logging in*, log in*, logged in*, sign in*, signed in*,
  account, user, username, admin, root, ssh, wifi, wi fi, unlock*, decrypt*, encrypt*, cookie, salt, seed, dsn, sig,
  signature, keystore, protected with, webhook, license, licence, pwd, the pass, 账号, 帐号, 账户, 登录, 登陆, 用户名,
  管理员, 계정, 로그인, 아이디, 관리자, 키는, 키를, 키:, ログイン, キー, schlüssel, clé, clave, chave, chiave, ключ, логин`;

/** After a credential's name, these speak of its rules and machinery. Such a line seldom gives its value. */
const MACHINERY =
  `length, expir*, ttl, lifetime, timeout, hashing, hasher, polic*, validat*, strength, rule, rules, rotation,
  refresh, count, limit*, usage, budget, bucket, scann*, parser, min, minimum, max, maximum, reset flow, reset email,
  reset link, reset form, reset page, reset route, reset endpoint, form, field, button, page, screen, toggle,
  input, visibility, hint, meter, manager*, component, endpoint, route, flow, link, logic, check, comparison, generator,
  provider, store, history, 长度, 有效期, 过期, 哈希, 策略, 校验, 强度, 刷新, 길이, 만료,
  해싱, 정책, 검증, 화`;

/** Before "key" or "token", these make it something other than a credential. */
const OTHER_KINDS = `primary, foreign, composite, unique, cache, sort, partition, lookup, map, object, dict, json, yaml,
  config, translation, locale, react, row, idempotency, query, storage, hot, shortcut, arrow, enter, escape, tab, public,
  design, color, colour, theme, spacing, lexer, parser, syntax, unexpected, cancellation, max, input, output, prompt,
  completion`;

/** The words of a sentence or of a name such as `dbPassword` or `X-Api-Key`, in lower case. */
export function wordsOf(text: string): string {
  return text.replace(/([a-z])(?=[A-Z])|[_*-]+/g, "$1 ").toLowerCase();
}

function isOtherKind(words: string, start: number): boolean {
  if (!words.startsWith("key", start) && !words.startsWith("token", start)) return false;
  return hasPhrase(words.slice(Math.max(0, start - 20), start).trimEnd().split(" ").at(-1)!, OTHER_KINDS);
}

/** How plainly a text speaks of a credential, if it does. */
export function mentionIn(text: string): Mention | undefined {
  const words = wordsOf(text);
  const isCredential = (start: number): boolean => !isOtherKind(words, start);
  const isItself = (start: number, end: number): boolean =>
    isCredential(start) && !phraseLength(words.slice(end, end + 40).trimStart(), MACHINERY);
  const isNamed = hasPhrase(words, CLEAR, isCredential);
  if (isNamed && hasPhrase(words, CLEAR, isItself)) return "clear";
  if (SIGNS_AS_WRITTEN.some((sign) => words.includes(sign)) && CLEAR_AS_WRITTEN.test(text)) return "clear";
  if (text.includes("_KEY") && hasPhrase(words, "key", isItself)) return "clear";
  if (words.includes("pass") && hasPhrase(words, "user, username, login") && hasPhrase(words, "pass")) return "clear";
  if (isNamed) return "indirect";
  return hasPhrase(words, VAGUE, isCredential) ? "vague" : undefined;
}

/** Whether the last words of a text are a credential's name. "Log in as" speaks of one, but leads to a user's name. */
export function endsWithCredential(text: string): boolean {
  const words = wordsOf(text.slice(-24));
  const isLast = (start: number, end: number): boolean =>
    end === words.length && !isOtherKind(words, start) && !/ in\b|^login/.test(words.slice(start));
  return hasPhrase(words, CLEAR, isLast);
}

/** Whether a variable, a field or an option of this name holds a credential. `key` and `pass` alone do not say. */
export function namesCredential(name: string): boolean {
  const words = wordsOf(name).replaceAll(".", " ").trim();
  const ending =
    /(?:passw(?:or)?ds?|pass(?:phrase|code)|secrets?|token|credentials?|(?:api|secret|access)keys?|(?:db|pg|require|store|key)pass|\b(?:pwd?|psk|dsn)|(?<= )(?:keys?|pass|pat|pin|auth|cookie|webhook)|pushover user)\d?$/
      .exec(words);
  return ending !== null && !isOtherKind(words, ending.index);
}
