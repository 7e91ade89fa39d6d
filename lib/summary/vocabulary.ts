// Words that are ordinary in a report on software. In a line about a credential, any other word may be its value.
// They are kept as text, because building a set would cost every hook time.

const GRAMMAR = `
a about above across after afterwards again against ahead all almost alone along already also although always amid
among an and another any anymore anyone anything anyway anywhere are around as at away back be because been before
behind being below beside between beyond both but by can cannot could despite did do does down during each eight either
else elsewhere enough even ever every everyone everything everywhere except few first five for four from had half has
have he hence her here his how however i if in inside instead into is it its itself just last later least less may me
more most much must my myself neither never next nine no nobody none nor not nothing now nowhere of off often on once
one only onto or other otherwise our out outside over own per please rather same seldom seven she should since six so
some someone something sometimes somewhere soon still such ten than that the their them themselves then there therefore
these they this those though three through throughout thus to today together tomorrow too toward towards twice two
under unless until up upon us very via was we well were what whatever when whenever where whereas whether which
whichever while who whose why will with within without would yes yesterday yet you your yours`;

const STATES = `
able absent active alphanumeric ambiguous anonymous ascii async atomic automatic aware bad best better big bigger
binary blank bound brittle broken buggy built busy cheap chosen clean clear cold common complete complex consistent
correct costly current custom dead default different dirty done double downstream drawn due dynamic early easier easy
empty ephemeral equal exact expired explicit external extra fake false fast faster final fine flaky flat forgotten
found fragile free fresh frozen full generic given global gone good great green hard hardcode harder harmless held hex
hidden high huge idempotent identical idle implicit important inactive inconsistent incorrect independent initial
inline insecure insufficient intact internal invalid kept known large late latest lax lazy leaky left legacy live long
longer lost low lower lowercase made major mandatory manual masked meant messy minimal minor missing multiple native
necessary negative new nil noisy normal null numeric obsolete odd offline ok okay old older online opaque open optional
original outdated overdue overwritten paid parallel partial permanent persistent plain plaintext positive possible
present pretty previous primary private proper public quick quiet random rare raw read readable readonly ready real
rebuilt recent red redundant regular relevant remote reset rewritten right risky robust rough safe safer secure seen
sensitive sent separate set short shorter shown silent similar simple simpler single slow slower small smaller smooth
sold solid special specific spent split stale standard stateless static sticky stolen strict strong stronger stuck
sufficient sure sync taken temporary thrown tight tiny told tricky trivial true typical ugly unclear undefined
understood unicode unique unknown unsafe unset uppercase upstream urgent usual valid visible void weak whole wide worse
worst write written wrong`;

const THINGS = `
access account action adapter address admin agent alert algorithm alias analytics annotation answer api app archive
area argument array artifact assertion asset attempt attribute audit auth backend backup badge banner bar base basic
batch bearer behavior behaviour benchmark blob block body bool boolean bot boundary box branch broker browser bucket
buffer bug build bundle button byte cache call callback canary card case catalog cert certificate chain challenge
change changelog channel character chart check checkbox checker checkout checksum cipher claim class cleanup cli click
client clipboard clock cloud cluster code colleague collection column command comment commit company comparison
compiler component condition config conflict console constant consumer container content context contract control
controller converter cookie copy core count counter coverage crash credential cron cursor customer cycle daemon
dashboard data database date day db deadline debug decoder decorator demo dependency deploy design detail detector dev
developer device dialog diff digest digit directory disk display doc domain draft driver dropdown dump duplicate editor
element email encoder endpoint engine entity entropy entry enum env environment error event example exchange expiry
export factory failure fallback feature feed feedback fetch field file filter fingerprint fix fixture flag flow folder
footer form format framework frontend function gateway generator grant graph group guard guide handler hash header
health helper hint history hook host hour icon id identifier image implementation import index indicator info infra
input insight install instance int integer interceptor interface interval inventory issue issuer item job key keychain
keyring label lambda language laptop latency layer layout leak lease ledger length letter level library lifecycle
lifetime limit line link lint list listener literal load loader local locale localhost lock log logger logic login
logout lookup loop machine macro mailer main manager manifest map marker mask master match maximum member memory menu
message metadata meter method metric middleware migration minimum minute mismatch mobile mock modal mode model module
monitor month mount mutex name namespace network newline nonce note notice number object office onboarding operator
option order output overlay owner package page pair panel param parameter parser pass passcode passphrase password
patch path pattern payload payment people person phase phone picker pipeline place placeholder platform plugin pod
policy pool popup port portal prefix preview problem process prod production profile project prompt property protocol
provider proxy query queue quote race readme reason record recovery redirect reference refresh regex region registry
release replica repo report repository request reset resolver resource response rest result retry review role rollback
rollout root route router row rule run runbook runner runtime salt sample sandbox scan scanner scheduler schema scheme
scope screen script search second secret section selector sender serializer server service session setting setup shape
sheet shell side sidebar signal signature signer signup site size snapshot snippet socket source space spec stack stage
staging start startup state status step storage store str stream strength string struct stub style subject suffix suite
summary support switch symbol syntax system tab table tag target task team template tenant terminal test text theme
thread threshold ticket time timeout timer timestamp title toggle token tool tooltip topic trace tracker traffic
trigger tutorial type typo ui unit update upgrade upload url usage use user username util utility validator value
variable vendor verifier version view volume warning way web webhook week whitespace widget wiki window wizard word
work worker workflow wrapper year`;

/** Verbs and abstract nouns. Concrete nouns are left out, because passwords are made of them. */
const PROSE = `
abstract abuse accept accident accord actual add adjust admit advice affect age agree allow alter amount appear apply
approach approve arrive ask assert assume attach attack attend audience author available avoid background bake basis
become began begin belong bind biometric bit blame blur boot bought break brief bring broke brought budget bump bypass
calculate came cancel capable capital captcha care carry catch caught cause certain choice choose clarify clone close
collect combine come compare compatible compile compose compromise compute concern configure confirm connect consider
constrain contain continue convert cooldown correspond corrupt cost cover create cross debounce decide decision declare
decode decrypt define delete deliver deny depend deprecate derive describe destroy detect determine differ difference
direct disable disappear discard discover discuss distribute document downtime drop echo edit effect effort embed emit
enable encode encrypt end enforce ensure enter entire environ escalate escape establish estimate evict evidence exceed
exclude execute exist exit expect expire explain exponent expose extend extract fact fail fall favour feel felt fill
find finish fire fit flush focus follow force forge forget forgot fork forward frequent gate gave general generate
generous get give goes got grew grow guess guidance hand handle happen harm help hide hit hold human idea identify
identity ignore immediate impact implement improve incident include increase individual inject insert inspect intend
intent invalidate invoke involve isolate join keep keystroke keyword kind knew know lack laid land lead learn leave led
leeway let lexer lift likely locate look lose maintain malform manage mark masterauth matter mean measure mention merge
migrate mirror miss modify move narrow nature near need normalise normalize observe obtain occur offer omit operate
organization origin overflow overlap overnight override paginate parse part paste period permission permit persist
personal pick plan point post practice prefer prepare press prevent print priority privilege probable proceed produce
progress prop propagate protect prove provide publish pull purge purpose push put quality quantity question quota raise
ran range rate reach react receive recognise recognize recommend redact reduce refactor refer reflect refuse regard
register reject rely remind render renew repeat replay require requirepass resolve respect respond retrieve reuse
reveal revert revoke risk rotate said sanitize sat satisfy save saw say scenario score scrub security see seek seem
select send sense serve share ship show sign simplify sit situation skew skip sole solution sort span spend stand stay
stood stop straight strange strategy strip structure submit succeed success suggest suit supplied supply survive
suspect swap sweep swept symmetric take takeaway talk technique tell term thank theory thing think thought threw
throttle throw tidy tie tier took touch track trade translate transmit travel treat trim trouble truncate trust try
turn unexpected validate vary verbose verify vulnerable wait walk want warm warn watch weigh went wipe wire workspace
worth wrap wrote`;

const PRODUCTS = `
actions android angular ansible apple aws axios azure bash bcrypt bitbucket bitwarden cargo celery chrome ci cloudflare
cognito confluence cors csrf curl cypress datadog debian deno django docker dockerfile doppler dotenv edge
elasticsearch eslint express fastapi firebase firefox flask gcp gh git github gitlab gitleaks go google gpg gradle
grafana graphql grpc helm heroku hmac homebrew html http https iam ios java javascript jenkins jest jira jose json
jsonwebtoken jwt jwts kafka keepass keycloak kms kubectl kubernetes laravel lastpass ldap linux macos make maven
memcached microsoft mongodb mysql netlify nextauth nginx node notion npm oauth oidc okta openai openssl passkey passlib
passport pip playwright pnpm postgres postgresql prettier prisma prometheus pydantic pytest python rabbitmq rails react
redis ruby rust safari saml scrypt sendgrid sentry slack smtp sops spring sql sqlite ssh sso stderr stdin stdout
storybook stripe sudo supabase swagger teams terraform tls totp trufflehog twilio typescript ubuntu uuid vault vercel
vite vitest vue webauthn webpack websocket windows yaml yarn zod zxcvbn`;

/** Ordinary words that people also use as passwords. */
const WEAK_PASSWORDS = `
admin android apple demo dev docker example grafana jenkins keycloak master mysql pass password postgres rabbitmq redis
root secret test ubuntu vault`;

function listed(list: string, word: string): boolean {
  for (let index = word ? list.indexOf(word) : -1; index >= 0; index = list.indexOf(word, index + 1)) {
    if ((list[index - 1] ?? " ") <= " " && (list[index + word.length] ?? " ") <= " ") return true;
  }
  return false;
}

/** Whether a word only holds a sentence together. */
export function isGrammar(word: string): boolean {
  return listed(GRAMMAR, word.toLowerCase());
}

/** Whether a word names a part of a program, such as a table or a header. */
export function isThing(word: string): boolean {
  return listedInSomeForm(THINGS, word.toLowerCase());
}

/** Whether a word is listed as it is, or without its final "s". */
function listedInSomeForm(list: string, lower: string): boolean {
  return listed(list, lower) || (lower.endsWith("s") && listed(list, lower.slice(0, -1))) ||
    (lower.endsWith("es") && listed(list, lower.slice(0, -2))) ||
    (lower.endsWith("ies") && listed(list, `${lower.slice(0, -3)}y`));
}

/** Whether a word is on one of the lists, or is made from a listed word by a common prefix or ending. */
export function isKnown(word: string): boolean {
  const lower = word.toLowerCase();
  if (lower.length < 3 || isGrammar(lower) || listed(STATES, lower) || listed(PRODUCTS, lower)) return true;
  const stem = lower.replace(/(?:i?ed|ing|[eo]rs?|(?:at)?ions?|ments?|[ai]ble|ive|al|(?:(?<=ic)al|i)?ly)$/, "");
  const forms = stem === lower ? [lower] : [lower, stem, `${stem}e`, `${stem}ate`, stem.replace(/(.)\1$/, "$1")];
  if (/i(?:ed|ly)$/.test(lower)) forms.push(`${stem}y`);
  const root = /^(?:un|re|pre|mis|non|auto)(.{4,})/.exec(lower)?.[1];
  return forms.some((form) => [THINGS, STATES, PROSE].some((list) => listedInSomeForm(list, form))) ||
    (root !== undefined && isKnown(root));
}

/** Whether a word of a sentence is a known one, or ends as verbs, adjectives and abstract nouns do. */
export function isOrdinary(word: string): boolean {
  return isKnown(word) ||
    /^(?:[a-z]{2,10}(?:[^e]ed|(?<!l)ing|[^fi]ly|[ai]ble|[st]ions?|ments?|ity|[st]ive|less|ful|ous|ical|ates?|i[sz]e|ator|ness|n't)|[a-z]{2}ed)$/
      .test(word.toLowerCase());
}

/** Whether a word says how or where a thing is, as in "the password is wrong" and "the key is in Redis". */
export function isDescription(word: string): boolean {
  const lower = word.toLowerCase();
  const isProduct = word !== lower && listed(PRODUCTS, lower);
  return isGrammar(lower) || listed(STATES, lower) || isProduct || /(?:[^e]ed|less|ful|[^t][ai]ble)$/.test(lower) ||
    (/...(?:ing|ly|[ai]ble|ive)$/.test(lower) &&
      isKnown(lower.replace(/(?:(?<=ic)al)?ly$/, "").replace(/(?:[ai]ble|ive)$/, "ing")));
}

/** Whether an ordinary word is a well-known password too. */
export function isWeakPassword(word: string): boolean {
  return listed(WEAK_PASSWORDS, word);
}
