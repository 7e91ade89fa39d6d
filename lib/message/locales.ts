import { UNITS, type Units } from "../base/span.ts";
import type { Config } from "../model/config.ts";
import type { Kind } from "../model/kinds.ts";

/** Every phrase that a message can hold, in one language. */
export interface Phrases {
  titles: Record<Kind, string>;
  /** The summary of an alert whose agent gave no words. */
  summaries: Record<Kind, string>;
  subjects: Record<"command" | "file" | "plan", string>;
  fields: Record<"project" | "event" | "tool" | "session" | "questions" | "options", string>;
  test: string;
  trouble: string;
  answered: string;
  ended: string;
  digest(count: number): string;
  more(count: number): string;
  shells(count: number): string;
  units: Units;
  asked(span: string): string;
  ago(span: string): string;
}

const en: Phrases = {
  titles: {
    approval: "Approval needed",
    question: "Reply needed",
    idle: "Awaiting response",
    done: "Task complete",
    failed: "Error",
    session_started: "Session started",
    session_ended: "Session ended",
    prompt_submitted: "Prompt sent",
    interrupted: "Interrupted",
    compacted: "Context compacted",
    subagent_started: "Subagent started",
    subagent_done: "Subagent finished",
    tool_started: "Tool started",
    tool_done: "Tool finished",
  },
  summaries: {
    approval: "Allow this action?",
    question: "A question is waiting for you",
    idle: "Waiting for your input",
    done: "The turn has finished",
    failed: "The turn ended with an error",
    session_started: "A session has started",
    session_ended: "The session has ended",
    prompt_submitted: "Working on your prompt",
    interrupted: "The turn was interrupted",
    compacted: "The conversation was compacted",
    subagent_started: "A subagent has started",
    subagent_done: "A subagent has finished",
    tool_started: "A tool is running",
    tool_done: "A tool has finished",
  },
  subjects: { command: "Allow this terminal command?", file: "Allow this file change?", plan: "Approve this plan?" },
  fields: {
    project: "Project",
    event: "Event",
    tool: "Tool",
    session: "Session",
    questions: "Questions",
    options: "Options",
  },
  test: "This is a test. The channel works.",
  trouble: "Needs attention",
  answered: "Answered",
  ended: "No longer waiting",
  digest: (count) => `${count} waiting`,
  more: (count) => `and ${count} more`,
  shells: (count) => `${count} background shell${count === 1 ? "" : "s"} still running`,
  units: UNITS,
  asked: (span) => `asked ${span} ago`,
  ago: (span) => `${span} ago`,
};

const ko: Phrases = {
  titles: {
    approval: "승인 필요",
    question: "답변 필요",
    idle: "응답 대기 중",
    done: "작업 완료",
    failed: "오류",
    session_started: "세션 시작",
    session_ended: "세션 종료",
    prompt_submitted: "프롬프트 전송",
    interrupted: "중단됨",
    compacted: "컨텍스트 압축",
    subagent_started: "서브에이전트 시작",
    subagent_done: "서브에이전트 완료",
    tool_started: "도구 실행",
    tool_done: "도구 완료",
  },
  summaries: {
    approval: "이 작업을 허용할까요?",
    question: "질문이 답변을 기다리고 있습니다",
    idle: "입력을 기다리고 있습니다",
    done: "작업이 끝났습니다",
    failed: "오류로 작업이 끝났습니다",
    session_started: "세션이 시작되었습니다",
    session_ended: "세션이 종료되었습니다",
    prompt_submitted: "프롬프트를 처리하고 있습니다",
    interrupted: "작업이 중단되었습니다",
    compacted: "대화가 압축되었습니다",
    subagent_started: "서브에이전트가 시작되었습니다",
    subagent_done: "서브에이전트가 끝났습니다",
    tool_started: "도구를 실행하고 있습니다",
    tool_done: "도구 실행이 끝났습니다",
  },
  subjects: {
    command: "이 터미널 명령을 허용할까요?",
    file: "이 파일 변경을 허용할까요?",
    plan: "이 계획을 승인할까요?",
  },
  fields: { project: "프로젝트", event: "이벤트", tool: "도구", session: "세션", questions: "질문", options: "선택지" },
  test: "테스트입니다. 채널이 정상적으로 동작합니다.",
  trouble: "확인 필요",
  answered: "답변 완료",
  ended: "대기 종료",
  digest: (count) => `${count}건 대기 중`,
  more: (count) => `외 ${count}건`,
  shells: (count) => `백그라운드 셸 ${count}개 실행 중`,
  units: { s: "초", min: "분", h: "시간", d: "일" },
  asked: (span) => `${span} 전에 요청됨`,
  ago: (span) => `${span} 전`,
};

const zh: Phrases = {
  titles: {
    approval: "需要批准",
    question: "需要回复",
    idle: "等待响应",
    done: "任务完成",
    failed: "出错",
    session_started: "会话开始",
    session_ended: "会话结束",
    prompt_submitted: "已发送提示",
    interrupted: "已中断",
    compacted: "上下文已压缩",
    subagent_started: "子代理启动",
    subagent_done: "子代理完成",
    tool_started: "工具启动",
    tool_done: "工具完成",
  },
  summaries: {
    approval: "允许此操作吗？",
    question: "有问题等待你回答",
    idle: "正在等待你的输入",
    done: "本轮已结束",
    failed: "本轮因错误而结束",
    session_started: "会话已开始",
    session_ended: "会话已结束",
    prompt_submitted: "正在处理你的提示",
    interrupted: "本轮已被中断",
    compacted: "对话已压缩",
    subagent_started: "子代理已启动",
    subagent_done: "子代理已完成",
    tool_started: "工具正在运行",
    tool_done: "工具已完成",
  },
  subjects: { command: "允许运行此终端命令吗？", file: "允许此文件更改吗？", plan: "批准此计划吗？" },
  fields: { project: "项目", event: "事件", tool: "工具", session: "会话", questions: "问题", options: "选项" },
  test: "这是一条测试消息，渠道工作正常。",
  trouble: "需要处理",
  answered: "已回复",
  ended: "已不再等待",
  digest: (count) => `${count} 项等待中`,
  more: (count) => `另有 ${count} 项`,
  shells: (count) => `${count} 个后台 shell 仍在运行`,
  units: { s: " 秒", min: " 分钟", h: " 小时", d: " 天" },
  asked: (span) => `${span}前提出`,
  ago: (span) => `${span}前`,
};

/** The phrases of each locale. */
export const LOCALES: Record<Config["locale"], Phrases> = { en, ko, zh };
