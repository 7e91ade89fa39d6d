// What a sentence of an agent's reply is there for, in English, Chinese and Korean.
import { afterPhrases, endsWithPhrase, hasPhrase, phraseLength } from "./phrase_lists.ts";

/** A clause that is made only of these is a courtesy or a title, or says no more than that the work is over. */
const EMPTY_WORDS =
  `great, perfect, excellent, awesome, wonderful, fantastic, interesting, cool, yep, yeah, looks, that worked, below, above, where things stand,
  went ahead, nice, good, sure, ok, okay, alright, right, absolutely, certainly,
  of course, got, understood, thanks, thank, sorry, apologies, my, mistake, no problem, sounds, will do, hi, hello, hmm, ah,
  well, so, thing, catch, question, news, point, call, idea, welcome, correct, there, go, i, i've, i'm, we, we're, you,
  you're, your, it, it's, that, that's, this, these, those, the, a, all, both, everything, everything's, few, some, and,
  is, are, was, has, have, been, now, with, of, as, for, in, in place, what, asked, requested, request, successfully,
  success, fully, done, set, finished, complete, completed, made, did, implemented, applied, ready, working, change,
  changes, changed, task, tasks, work, update, updates, edits, implementation, found it, found the issue,
  found the problem, found the bug, found the cause, found the root cause, what i found, see the issue, see the problem,
  summary, overview, recap, quick, short, final, key, brief, status, report, details, findings, notes, result, results,
  outcome, answer, conclusion, verdict, tl;dr, tldr, bottom line, happened, files changed, files modified, to summarize,
  好, 的, 了, 太, 很, 完美, 没问题, 明白, 收到, 当然, 搞定, 任务, 全部, 所有, 都, 已, 已经, 完成, 完毕, 你说得对, 抱歉, 我,
  总结, 小结, 摘要, 概述, 结果, 结论, 主要, 本次, 修改, 改动, 变更, 内容, 工作, 处理, 네, 좋습니다, 좋아요, 알겠습니다,
  완벽합니다, 맞습니다, 죄송합니다, 모든, 모두, 요청하신, 작업, 을, 이, 완료, 끝났, 마쳤, 했, 되었, 됐, 습니다, 어요, 요약, 결과,
  결론, 주요, 변경, 사항, 내용`;

/** A sentence that starts or ends so only announces what follows. */
const ANNOUNCING_STARTS = `here's, here is, here are, below is, below are, let me, let's, now let, now i, i'll summari*,
  i'll explain, i'll walk, i'll start, i have everything, i have enough, i now have, i apologi*, sorry, thanks, thank you,
  i see what, i understand, i can see, happy to, you're right, you're absolutely, good question, great question, i made the following, i've made the following,
  i have made the following, the following, 以下是, 下面是, 让我, 我来, 다음은, 아래는`;
const ANNOUNCING_ENDS =
  "the following, following changes, as follows, 如下, 以下修改, 以下改动, 같습니다, 같이 수정했습니다";

const GENERALITIES =
  `complete*, finished, done, everything, all the, the issue, the problem, the bug, requested, changes,
  you asked, fixed it, found it, works now, working now, 完成, 问题, 완료, 문제`;

const PREAMBLES = "based on, after, having, looking at, as you, 根据, 经过";

const OUTCOMES = `fixed, fixes, added, removed, deleted, updated, created, implemented, renamed, moved, replaced,
  migrated, upgraded, refactored, deployed, merged, pushed, committed, published, reverted,
  resolved, wrote, pass, passe*, passing, fail*, succe*, green, clean, blocked, broken, cannot,
  can't, couldn't, doesn't, didn't, isn't, wasn't, won't, unable, cause*, culprit, recommend, 通过,
  失败, 成功, 原因, 无法, 没有, 修复, 통과, 실패, 성공, 원인, 없, 못했, 수정했, 추가했, 해결했`;
/** These often tell an outcome, and often only lead up to one. */
const HINTS_OF_OUTCOME =
  `found, works, complete, ready, still, now, no, not, nothing, none, because, turns out, safe, 已,
  完成, 완료, 발견했, 发现`;

/** How a sentence starts that tells of the way to a result, and how a Korean one ends. */
const SPEAKER = "i, i've, i have, first, then, next, just, carefully, thoroughly, 我, 先, 首先";
const EFFORTS =
  `looked, checked, read, ran, reran, re-ran, reviewed, investigated, started by, started with, began, went,
  gone, dug, searched, examined, inspected, explored, took, taken a, spent, analy*, compared, profiled, tried, audited, scanned,
  reproduced, benchmarked, traced, finished review*, finished look*, finished going, finished read*, you asked, 查看了,
  检查了, 看了, 阅读了, 分析了, 排查了, 运行了, 跑了`;
const EFFORTS_AT_THE_END = "살펴봤습니다, 살펴보았습니다, 봤습니다, 검토했습니다, 조사했습니다, 분석했습니다";

const VERDICTS =
  `tl;dr, tldr, bottom line, verdict, conclusion, result, results, outcome, in short, short answer, summary,
  recommendation, root cause, 结论, 总结, 结果, 결론, 요약, 결과`;

/** Questions that ask for nothing, and the words that put a question to the person. */
const COURTEOUS_QUESTIONS =
  `anything else, what's next, what next, can i help, make sense, any questions, 还有什么, 还有其他,
  还需要什么, 더 필요, 더 도와, 더 궁금`;
/** These ask without a question mark. */
const REQUESTS =
  `please confirm, please choose, please pick, please tell me, please provide, tell me which, let me know which,
  please let me know which, let me know whether, 请确认, 请选择`;
const ADDRESS =
  `you, your, i, me, we, should, shall, which, want, ok, okay, proceed, 你, 您, 吗, 要不要, 是否, 还是, 哪, 까요,
  나요, 시겠`;

/** Sentences, each with the space that follows it. Code is never split. */
export function sentencesOf(line: string): string[] {
  const sentences = [""];
  let inCode = false;
  for (const piece of line.split(/(?<=[.!?] |[。！？])/)) {
    const last = sentences.at(-1)!;
    const goesOn = !last || inCode ||
      ["e.g. ", "i.e. ", "vs. "].some((short) => last.endsWith(short));
    sentences.push(goesOn ? sentences.pop() + piece : piece);
    if (piece.split("`").length % 2 === 0) inCode = !inCode;
  }
  return sentences;
}

/** Several questions are asked of one sentence in a row. */
let latest = { text: "", bare: "" };

/** The text in lower case, without emoji and the punctuation that ends a sentence. */
function bare(text: string): string {
  if (text !== latest.text) {
    const lower = text.slice(0, 300).toLowerCase().replaceAll("’", "'");
    latest = { text, bare: lower.replace(/[\u2190-\u2bff\ud800-\udfff\ufe0f]|[.!:。！：…,，—–-]+ ?$/g, "").trim() };
  }
  return latest.bare;
}

/** A sentence without the courtesy or the title that it starts with. Nothing is left of one that says nothing else. */
export function withoutOpener(sentence: string): string {
  if (isQuestion(sentence) && !asks(sentence)) return "";
  const clauses = sentence.split(/(?<=[,:—–] |[，：]| - )/);
  const first = clauses.findIndex((clause) => afterPhrases(bare(clause), EMPTY_WORDS) !== "");
  if (first < 0) return "";
  const rest = withoutPreamble(clauses.slice(first));
  const announces = phraseLength(bare(rest), ANNOUNCING_STARTS) || endsWithPhrase(bare(rest), ANNOUNCING_ENDS);
  // "Here is why the build fails: the cache is stale" has its point after the colon.
  if (announces && !/(?:[:：—]|, but) ?\S+ \S+ \S/.test(rest)) return "";
  return rest === sentence
    ? rest
    : rest.replace(/^and /, "").replace(/^[a-z](?=[a-z]* )/, (initial) => initial.toUpperCase());
}

/** A long run-up, such as "Based on the logs and …,", would push the point off the screen. */
function withoutPreamble(clauses: string[]): string {
  const whole = clauses.join("");
  if (whole.length <= 100 || !phraseLength(bare(whole), PREAMBLES)) return whole;
  let rest = clauses.slice(clauses.length > 1 ? 1 : 0);
  while (rest.length > 1 && (rest.join("").length > 110 || /^(?:and|or) /.test(rest[0]))) rest = rest.slice(1);
  return rest.join("");
}

/** Whether a sentence says how something turned out. */
export function tellsOutcome(sentence: string): boolean {
  return hasPhrase(bare(sentence), OUTCOMES) || hasPhrase(bare(sentence), HINTS_OF_OUTCOME);
}

/** Whether a sentence only tells of the way there: what was read, run or tried. */
export function tellsOnlyEffort(sentence: string): boolean {
  const rest = afterPhrases(bare(sentence).replace(",", ""), SPEAKER);
  if (!phraseLength(rest, EFFORTS) && !endsWithPhrase(rest, EFFORTS_AT_THE_END)) return false;
  // What was looked at may be "the failing job". An outcome comes in a clause of its own.
  const laterClauses = rest.split(/ and | but |[,，]/).slice(1).join(" ").replace(/ now$/, "");
  return !tellsOutcome(laterClauses) && !/[:：;；—] ?\S/.test(sentence);
}

/** Whether a sentence is a remark beside the point. */
export function isAside(sentence: string): boolean {
  return phraseLength(bare(sentence), "note:, by the way, btw, fyi, ps, 顺便, 注：, 참고로") > 0;
}

/** Whether a sentence takes back some of what came before it. */
export function isReservation(sentence: string): boolean {
  return phraseLength(bare(sentence), "however, but, unfortunately, 但, 不过, 하지만, 다만") > 0;
}

/** Whether a sentence names anything in particular: a number, a piece of code, a name. */
export function isSpecific(sentence: string): boolean {
  return /[\d`/]|[a-z,] ?[A-Z][A-Za-z]|\w\.\w/.test(sentence);
}

/** Whether a sentence says what came of the work. "It is ready" and "I fixed the issue" do not. */
export function standsAlone(sentence: string): boolean {
  if (isSpecific(sentence)) return tellsOutcome(sentence);
  return hasPhrase(bare(sentence), OUTCOMES) && !hasPhrase(bare(sentence), GENERALITIES);
}

/** Whether a line is marked as the one that sums the reply up. */
export function isVerdict(line: string): boolean {
  const words = bare(line);
  const length = phraseLength(words, VERDICTS);
  return length > 0 && ":：,，".includes(words[length] ?? ":");
}

function isQuestion(sentence: string): boolean {
  return ["?", "？", "?)"].some((end) => sentence.trimEnd().endsWith(end));
}

/** Whether a sentence asks the person something. "Anything else?" asks nothing. */
export function asks(sentence: string): boolean {
  if (isQuestion(sentence)) return !hasPhrase(bare(sentence), COURTEOUS_QUESTIONS);
  return phraseLength(bare(sentence), REQUESTS) > 0;
}

/** Whether a question is put to the person, and is not one that the agent goes on to answer. */
export function addressesPerson(question: string): boolean {
  return hasPhrase(bare(question), ADDRESS);
}
