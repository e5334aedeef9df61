// Made by `python scripts/wire_types.py` from the server's models. Do not edit.
declare namespace Wire {
export interface AddedGame {
  code: string;
  /**
   * The game's own. A table where newcomers knock needs one.
   */
  tokens?: string[];
}
export interface AddedResults {
  version: number;
  added: number;
  corrected: number;
  known: number;
  newcomers: string[];
  rounds_assumed: boolean;
  left_out: PhraseView[];
  games: ReadGame[];
}
export interface Admitted {
  code: string;
  token: string;
}
export interface ArrangementView {
  train: LaidView[];
  spares: string[];
  opening: PlayView[];
}
export interface Arrivals {
  id: string | number;
  names: string[];
}
export interface Asked {
  code: string;
  token: string;
  request: number | null;
}
export interface AtSitting {
  id: string | number;
  sitting?: string | null;
}
export interface Away {
  id: string | number;
  winners?: number[];
  seat: number;
  round: number;
  away?: boolean;
}
export interface BuiltTrainView {
  train: TrainView;
  pips: number;
  follows: PlayView[];
}
/**
 * A standing bulletin is shown until another of its topic comes; one with no phrase withdraws it.
 */
export interface Bulletin {
  type: "bulletin";
  topic: string;
  phrase: PhraseView | null;
  standing: boolean;
}
export interface ClaimAnswer {
  agree: boolean;
}
export interface ClaimRequest {
  seat_id: number;
  token?: string | null;
}
export interface ClaimView {
  id: number;
  seat: number;
  in_use: boolean;
  newcomer: string | null;
  agreed: number[];
  needs_two: boolean;
}
export interface ClosedEndView {
  train: number | "mexican";
  on: string;
  reserved_for: number | null;
  reason: Reason;
}
export interface CorrectionView {
  round: number;
  seat: number;
  before: EntryView;
  after: EntryView | null;
  undone: boolean;
  can_undo: boolean;
}
export interface CoverView {
  train: number | "mexican";
  double: string;
}
export interface DailyView {
  date: string;
  start: number;
  hand: string[];
  par: number;
  answer: LaidView[];
}
export interface Day {
  date: string;
}
export interface Deal {
  /**
   * The round to deal, counted from 0.
   */
  round: number;
}
export interface Details {
  title?: string;
  date?: string;
  out_bonus?: number;
}
export interface DeviceMixes {
  /**
   * The one saved last comes last.
   */
  mixes?: SavedMix[];
  /**
   * The names of mixes to keep no longer.
   */
  dropped?: string[];
}
export interface DeviceTokens {
  games?: GameTokens[];
  owner?: string | null;
  /**
   * Tokens to keep no longer.
   */
  dropped?: string[];
}
export interface Dismissal {
  id: string | number;
  winners?: number[];
  round: number;
  seat: number;
  score: number;
}
export interface Divergence {
  here: Summary;
  file: Summary;
  digest: string;
}
export interface Done {
  version: number;
}
export interface DoubledName {
  name: string;
  person: string;
  began: number;
}
/**
 * Either the `plays` so far, or the `tiles` of a rack, to be laid in order as far as they go.
 */
export interface DraftRequest {
  plays?: RequestedAction[];
  tiles?: string[];
}
export interface DraftView {
  plays: PlayView[];
  refused: ErrorView | null;
  train: TrainView | null;
  follows: PlayView[];
  batch: (PlayView | DrawOrEndView)[];
  brings: ("marker" | "bare_double" | "spends_opening")[];
  guide: GuideView;
}
export interface DrawOrEndEventView {
  do: "draw" | "end";
  seat: number;
  passed?: true;
  marker?: boolean;
  ends_turn?: true;
}
export interface DrawOrEndView {
  do: "draw" | "end";
  seat: number;
}
export interface EndView {
  on: string;
  number: number;
  reserved_for: number | null;
}
export interface Ending {
  id: string | number;
  winners?: number[];
  ended?: boolean;
  replaces: number[];
}
export interface EntryView {
  score: number;
  out: boolean;
  tiles: string[];
  absent?: boolean;
  bonus?: number;
}
export interface ErrorAnswer {
  error: ErrorView;
}
export interface ErrorMessage {
  type: "error";
  error: ErrorView;
}
export interface ErrorView {
  code: string;
  message: string;
  details: {
    [k: string]: unknown;
  };
  phrase: PhraseView;
}
export interface Export {
  games: GameTokens[];
}
export interface FarPlayer {
  code: string;
  seat_id: number;
  name: string;
  token: string | null;
}
export interface FarSeat {
  seat_id: number;
  code: string;
}
export interface FrameTrainView {
  length: number;
  ends: EndView[];
  marked: boolean;
}
export interface FrameView {
  to_cover: CoverView | null;
  waiting: CoverView[];
  gone_out: number[];
  turn: number | null;
  hands: string[][];
  trains: FrameTrainView[];
}
export interface GameTokens {
  code: string;
  tokens?: string[];
}
export interface GuideView {
  stuck: Reason | null;
  warnings: WarningView[];
  opening_waits: boolean;
  closed: ClosedEndView[];
}
export interface Hand {
  /**
   * As people type them: 12-5, 5|3.
   */
  tiles: string;
  /**
   * A second list, read on its own.
   */
  more?: string;
  start: number;
  set?: number | string;
  doubles?: "fork" | "spur" | "cover" | "cover-later" | "plain";
  most?: "pips" | "tiles";
  /**
   * The double of `start` is the engine, and no part of the train.
   */
  new_round?: boolean;
  out_on_double?: "yes" | "no";
}
export interface Health {
  status: string;
}
export interface HeldSeason {
  code: string;
  name: string;
  token: string;
  keeper: boolean;
  has: string[];
}
export interface Hello {
  token?: string | null;
  tokens?: string[];
  /**
   * Tokens that only give access to a table where newcomers knock.
   */
  passes?: string[];
  /**
   * Send bulletins and talk too, and not only views.
   */
  bulletins?: boolean;
  /**
   * The page is hidden, so its player does not count as present.
   */
  hidden?: boolean;
}
export interface HintView {
  actions: (PlayView | DrawOrEndView)[];
  reason: ReasonView;
  brings: ("marker" | "bare_double" | "spends_opening")[];
  as_starter: boolean;
  by: string;
}
export interface Imported {
  games: ImportedGame[];
}
export interface ImportedGame {
  kind: string;
  id: string;
  outcome: "new" | "same" | "earlier" | "updated" | "kept" | "conflict" | "not_yours";
  code: string | null;
  tokens: string[];
  night?: string;
  conflict?: Divergence;
}
export interface Invitations {
  urls: string[];
}
export interface JoinRequest {
  name: string;
  token?: string | null;
  /**
   * A program plays this seat, so it never becomes the host.
   */
  program?: boolean;
}
export interface Keeping {
  table?: number | null;
  partner?: string | null;
  id: string | number;
  name: string;
  replaces?: Kept;
}
export interface Kept {
  table?: number | null;
  partner?: string | null;
}
export interface Kept1 {
  table?: number | null;
  partner?: string | null;
}
export interface LaidTile {
  tile: string;
  on: string;
}
export interface LaidView {
  tile: string;
  on: string;
}
export interface Latecomer {
  id: string | number;
  winners?: number[];
  name: string;
  round: number;
}
export interface LeaveRequest {
  /**
   * Of the bot that plays on.
   */
  level?: string;
}
export interface LengthChangeView {
  after: number;
  was: number;
  rounds: number;
  by: string;
}
export interface LengthsView {
  least: number;
  most: number;
}
export interface LessonActionView {
  do: "play" | "draw" | "end";
  seat: number;
  tile?: string;
  train?: number | "mexican";
  on?: string;
}
export interface LessonView {
  says: PhraseView[];
  suggested: SuggestionView[];
  topics: TopicView[];
}
export interface Link {
  text: string;
}
export type LiveMessage = ViewMessage | PongMessage | ErrorMessage | Bulletin | TalkMessage;

export interface LostSeatView {
  token: string;
  name: string;
  by: string[];
  final: boolean;
  waits: boolean;
}
export interface LostSeats {
  seats: LostSeatView[];
}
export interface Meetings {
  name: string;
  ahead: number;
  behind: number;
  level: number;
}
export interface Merge {
  name: string;
  into: string;
}
export interface MeritView {
  luck: number;
  play: number;
}
export interface MissedRounds {
  id: string | number;
  winners?: number[];
  missed: "average" | "worst" | "unranked";
  replaces: "average" | "worst" | "unranked";
}
/**
 * The seats whose first turn never came.
 */
export interface MissedTurnView {
  seats: number[];
  had_to_cover: boolean;
  lap_avoids_it: boolean;
}
export interface MistakeView {
  step: number;
  made: (PlayView | DrawOrEndView)[];
  better: (PlayView | DrawOrEndView)[];
  loss: number;
  margin: number;
}
export interface Moment {
  matches: number;
  began: number;
}
export interface MomentView {
  kind: "long_opening" | "out_in_one_turn" | "heavy_hand" | "went_out" | "comeback" | "led_throughout" | "close_win";
  seat: number;
  number: number;
  round: number | null;
}
export interface Move {
  id: string | number;
  version: number;
  actions: RequestedAction[];
}
export interface MyGames {
  games?: GameTokens[];
}
export interface MySeasons {
  games?: GameTokens[];
  /**
   * Games' codes to look for in each.
   */
  wanted?: string[];
}
export interface Named {
  name: string;
}
export interface NewBot {
  /**
   * easy, medium or hard; a built-in bot's name works too.
   */
  level?: string;
}
/**
 * What is left out, or is the same as in `replaces`, stays as it is now.
 */
export interface NewDetails {
  title?: string;
  date?: string;
  out_bonus?: number;
  id: string | number;
  winners?: number[];
  replaces: Details;
}
export interface NewLength {
  rounds: number;
  /**
   * The number of rounds that this replaces.
   */
  was: number;
}
export interface NewLesson {
  name: string;
  preset?: string;
}
export interface NewName {
  id: string | number;
  name: string;
  replaces: string;
}
export interface NewNight {
  title?: string;
  names?: string[];
  rules?: {
    [k: string]: unknown;
  };
  out_bonus?: number;
  plan?: PlanRequest;
  token?: string | null;
}
export interface NewNightDetails {
  title?: string;
  date?: string;
  id: string | number;
  replaces: NightDetails;
}
export interface NewPad {
  title?: string;
  date?: string;
  out_bonus?: number;
  names: string[];
  rules?: {
    [k: string]: unknown;
  };
}
export interface NewRanking {
  order: "average" | "total" | "wins" | "rating";
  attendance?: number;
  replaces?: Ranking | null;
}
export interface NewTable {
  name: string;
  /**
   * Items: easy, medium or hard; a built-in bot's name works too.
   */
  bots?: string[];
  preset?: string;
  rules?: {
    [k: string]: unknown;
  };
  rules_name?: string | null;
  pace?: "instant" | "fast" | "normal" | "slow";
  start?: boolean;
  seats?: number | null;
  coach?: boolean;
  /**
   * For each turn; 0 for no clock.
   */
  turn_seconds?: number;
  knock?: boolean;
  /**
   * It is played over days, and its clock is in hours or days.
   */
  slow?: boolean;
}
export interface NextPad {
  code: string;
}
export interface NextSitting {
  id: string | number;
  sitting?: string | null;
  plan?: PlanRequest1 | null;
  finalists?: number | null;
}
export interface NightDetails {
  title?: string;
  date?: string;
}
export interface NightEnding {
  id: string | number;
  sitting?: string | null;
  ended?: boolean;
}
export interface NightPerson {
  name: string;
  present: boolean;
  table: number | null;
  partner: string | null;
}
export interface NightTokens {
  tables: {
    [k: string]: string;
  };
  pads: {
    [k: string]: string;
  };
}
export interface NightView {
  code: string;
  version: number;
  title: string;
  date: string;
  created: number;
  finished: boolean;
  rules: PresetView;
  plan: PlanView;
  people: NightPerson[];
  sittings: SittingView[];
  rounds_left: number;
  timer: TimerView | null;
  ranking: RankingView;
}
export interface NoticeView {
  id: number;
  kind:
    | "seat_moved"
    | "stand_in"
    | "returned"
    | "took_back"
    | "ended"
    | "took_over"
    | "left"
    | "let_in"
    | "timed_out"
    | "shortened"
    | "lengthened"
    | "reclaimed"
    | "program_left_out";
  name: string;
  by: string | null;
  seconded_by: string | null;
  round: number | null;
  step: number;
  rounds: number | null;
}
export interface Nudged {
  sent: boolean;
  reached: boolean;
  notified: boolean;
}
/**
 * Give one of `score` and `tiles`. It takes the place of any earlier offer for that cell.
 */
export interface OfferRequest {
  round: number;
  seat: number;
  score?: number | string | null;
  tiles?: string | null;
}
export interface OfferView {
  round: number;
  seat: number;
  entry: EntryView;
}
export interface OnPaper {
  date: string;
  rounds?: number;
  scores: PaperScore[];
}
export interface OneGuest {
  guest_id: number;
}
export interface OnePerson {
  id: string | number;
  name: string;
}
export interface OneSeat {
  seat_id: number;
}
export interface OpenTunnel {
  /**
   * The owner accepts that the game's traffic passes through Cloudflare.
   */
  agree?: boolean;
}
export interface OpeningReviewView {
  step: number;
  laid: (PlayView | DrawOrEndView)[];
  best: (PlayView | DrawOrEndView)[];
  laid_points: number;
  best_points: number;
  was_best: boolean;
}
export interface PadView {
  code: string;
  version: number;
  title: string;
  date: string;
  created: number;
  out_bonus: number;
  rematch: string | null;
  night: string | null;
  finished: boolean;
  ended_early: boolean;
  can_write: boolean;
  can_remove_last: boolean;
  names: string[];
  rules: RulesView;
  engines: (string | null)[];
  deals: number[];
  starters: (number | null)[];
  tile_scores: {
    [k: string]: number;
  };
  entries: (EntryView | null)[][];
  points: (number | null)[][];
  bonuses: number[][];
  corrections: CorrectionView[];
  offers: OfferView[];
  skipped: number[];
  missed: "average" | "worst" | "unranked";
  counted: number[];
  sheet: number[][];
  totals: number[];
  ranks: (number | null)[];
  winners: number[];
  former_winners: number[];
  explanations: PhraseView[];
}
export interface PaperScore {
  name: string;
  total: number;
}
export interface PassphraseGuess {
  games?: GameTokens[];
  passphrase?: string;
}
export interface Person {
  id: number;
  name: string;
  bot: boolean;
}
export interface PhotoView {
  width: number;
  height: number;
  tiles: SeenTileView[];
  total: number;
  preview: string;
}
export interface PhraseView {
  key: string;
  values: {
    [k: string]: unknown;
  };
}
export interface PlanRequest {
  table_size?: number;
  rounds?: number;
  movement?: "mix" | "standing" | "ladder";
  minutes?: number;
}
export interface PlanRequest1 {
  table_size?: number;
  rounds?: number;
  movement?: "mix" | "standing" | "ladder";
  minutes?: number;
}
export interface PlanView {
  table_size: number;
  rounds: number;
  movement: "mix" | "standing" | "ladder";
  minutes: number;
}
export interface PlayEventView {
  tile: string;
  on: string;
  do: "play";
  seat: number;
  train: number | "mexican";
  passed?: true;
  marker?: boolean;
  ends_turn?: true;
}
export interface PlayView {
  tile: string;
  on: string;
  do: "play";
  seat: number;
  train: number | "mexican";
}
export interface PlayedRound {
  sheet: number[][];
  totals: number[];
  ranks: number[];
  winners: number[];
  round: RoundView;
  frames: PublicFrame[];
  end: RoundEndView | null;
}
export interface PlayerView {
  name: string;
  kind: "person" | "program" | "bot" | "bot_for";
}
export interface Poll {
  token?: string | null;
  tokens?: string[];
  /**
   * Tokens that only give access to a table where newcomers knock.
   */
  passes?: string[];
  /**
   * Send bulletins and talk too, and not only views.
   */
  bulletins?: boolean;
  /**
   * The page is hidden, so its player does not count as present.
   */
  hidden?: boolean;
  /**
   * The same in all a page's polls.
   */
  page: string;
  /**
   * Send the view even if it has been sent.
   */
  fresh?: boolean;
}
export interface Polled {
  messages: (ViewMessage | Bulletin | TalkMessage)[];
}
export interface PongMessage {
  type: "pong";
}
export interface Presence {
  id: string | number;
  name: string;
  present: boolean;
}
export interface PresetView {
  set: number;
  hand: number | null;
  rounds: number | null;
  engine: "search" | "set-aside" | "highest";
  opening: "everyone" | "starter" | "single";
  draw: "none" | "one" | "until";
  choice: "own-first" | "free";
  doubles: "fork" | "spur" | "cover" | "plain" | "cover-later";
  double_blank: number;
  ties: "shared" | "zero-rounds";
  engines: number[] | null;
  finish: "at-once" | "lap";
  own_only: "never" | "first-turn" | "until-started";
  out_on_double: "yes" | "no";
}
/**
 * The board after `step` actions.
 */
export interface PublicFrame {
  to_cover: CoverView | null;
  waiting: CoverView[];
  gone_out: number[];
  step: number;
  turn: number | null;
  hand_sizes: number[];
  yard: number;
  trains: FrameTrainView[];
}
export interface PushKey {
  key: string | null;
}
export interface QrCode {
  rows: string[];
}
export interface Ranking {
  order: "average" | "total" | "wins" | "rating";
  attendance?: number;
}
export interface RankingView {
  standings: StandingView[];
  rounds: number;
  usual_size: number;
  average: number;
  scales: Scale[];
}
export interface ReadGame {
  date: string;
  outcome: "new" | "known" | "corrected";
  shares_day: boolean;
  rounds: number;
  scores: ReadScore[];
}
export interface ReadMessages {
  kept: number[];
}
export interface ReadScore {
  name: string;
  holder: "person" | "bot" | "several";
  place: number | null;
  total: number;
  rounds: number;
  was: number | null;
}
export interface Reason {
  code: string;
  details: {
    [k: string]: unknown;
  };
}
export interface ReasonView {
  code: string;
  tiles?: number;
  points?: number;
  left?: number;
}
export interface RecordHolder {
  name: string;
  began: number;
}
export interface RecordView {
  kind: "streak" | "best_match" | "widest_win" | "most_zeros" | "worst_round";
  value: number;
  holders: RecordHolder[];
}
export interface Rematch {
  code: string;
}
export interface Removal {
  id: string | number;
  winners?: number[];
  name: string;
}
export interface RemovedGame {
  id: number;
  /**
   * With all that came from the same spreadsheet.
   */
  whole_batch?: boolean;
}
export interface Rename {
  id: string | number;
  winners?: number[];
  seat: number;
  name: string;
  replaces: string;
}
export interface ReplayView {
  sheet: number[][];
  totals: number[];
  ranks: number[];
  winners: number[];
  players: string[];
  bots: (string | null)[];
  rules: RulesView;
  round: RoundView;
  frames: FrameView[];
}
/**
 * As in the record. `seat` may be left out.
 */
export interface RequestedAction {
  do: "play" | "draw" | "end";
  seat?: number | null;
  tile?: string | null;
  train?: number | "mexican" | null;
  on?: string | null;
}
export interface ReviewView {
  decisions: number;
  opening: OpeningReviewView | null;
  mistakes: MistakeView[];
  light: boolean;
}
export interface RoundEndView {
  index: number;
  engine: string;
  gone_out: number[];
  missed_first_turn: MissedTurnView | null;
  scores: number[];
  leftovers: string[][];
}
export interface RoundView {
  to_cover: CoverView | null;
  waiting: CoverView[];
  gone_out: number[];
  index: number;
  engine: string;
  engine_rule: string;
  starter: number;
  searched: number[];
  hand_sizes: number[];
  yard: number;
  over: boolean;
  trains: TrainView[];
  history: (PlayEventView | DrawOrEndEventView)[];
}
export interface RulesView {
  set: number;
  hand: number;
  rounds: number;
  engine: "search" | "set-aside" | "highest";
  opening: "everyone" | "starter" | "single";
  draw: "none" | "one" | "until";
  choice: "own-first" | "free";
  doubles: "fork" | "spur" | "cover" | "plain" | "cover-later";
  double_blank: number;
  ties: "shared" | "zero-rounds";
  engines: number[] | null;
  finish: "at-once" | "lap";
  own_only: "never" | "first-turn" | "until-started";
  out_on_double: "yes" | "no";
}
export interface SavedGames {
  count: number;
  games: Summary[];
}
export interface SavedMix {
  name: string;
  mix: {
    [k: string]: string | number | number[] | null;
  };
}
export interface Scale {
  players: number;
  factor: number;
}
/**
 * Give one of `score`, `tiles`, `out`, `not_out`, `absent` and `clear`, or a `bonus`, or both.
 */
export interface Score {
  id: string | number;
  winners?: number[];
  round: number;
  seat: number;
  score?: number | string | null;
  tiles?: string | null;
  out?: boolean;
  not_out?: boolean;
  absent?: boolean;
  clear?: boolean;
  bonus?: number | null;
  confirmed?: boolean;
  replaces?: number | "absent" | null;
  replaces_bonus?: number;
  supersedes?: string[];
}
export interface SeasonGame {
  id: number;
  kind: "table" | "pad" | "night" | "paper";
  title: string;
  batch: number | null;
  code: string | null;
  deleted: boolean;
  awaited: boolean;
  access: "open" | "private" | "shut";
  began: number;
  finished: boolean;
  rounds: number;
  scores: SeasonScore[];
}
export interface SeasonList {
  seasons: HeldSeason[];
}
export interface SeasonName {
  name: string;
  replaces?: string | null;
}
export interface SeasonPerson {
  name: string;
  spellings: string[];
  place: number | null;
  figure: number | null;
  rating: number | null;
  played: number;
  wins: number;
  rounds: number;
  points: number;
  total: number;
  average: number;
  ratings: (number | null)[];
  wins_so_far: (number | null)[];
  against: Meetings[];
}
export interface SeasonScore {
  name: string;
  holder: "person" | "bot" | "several";
  place: number | null;
  total: number;
}
export interface SeasonView {
  code: string;
  name: string;
  version: number;
  keeper: boolean;
  reader_token: string | null;
  left_out: boolean;
  full: boolean;
  count: number;
  matches: number;
  order: "average" | "total" | "wins" | "rating";
  attendance: number;
  people: SeasonPerson[];
  roster: string[];
  doubled: DoubledName[];
  moments: Moment[];
  records: RecordView[];
  games: SeasonGame[];
}
export interface SeatAddress {
  far: boolean;
  url: string | null;
}
/**
 * `tokens` are all those on the sender's device. Their seats count as one person.
 */
export interface SeatAnswer {
  tokens?: string[];
  agree: boolean;
}
export interface SeatOrder {
  seat_ids: number[];
}
export interface SeatView {
  id: number;
  name: string;
  bot: ("random" | "easy" | "casual" | "steady" | "medium" | "hard") | null;
  stand_in: ("random" | "easy" | "casual" | "steady" | "medium" | "hard") | null;
  played_by: ("random" | "easy" | "casual" | "steady" | "medium" | "hard") | null;
  program: boolean;
  present: boolean;
  timed_out: boolean;
  since: number | null;
  spells: SpellView[];
  title: PlayerView[];
}
export interface SeatingView {
  number: number;
  names: string[];
  uncounted: string[];
  away: string[];
  code: string | null;
  rounds_played: number;
  finished: boolean;
  lacks_scores: boolean;
}
export interface SeenTileView {
  tile: string;
  outline: number[][];
  doubtful: boolean;
  too_high: number | null;
}
export interface Sent {
  sent: boolean;
}
export interface ServerInfo {
  presets: {
    [k: string]: PresetView;
  };
  choices: {
    [k: string]: (number | string)[];
  };
  small_table_advice: {
    [k: string]: string;
  };
  hands: {
    [k: string]: {
      [k: string]: number;
    };
  };
  pad_hands: {
    [k: string]: {
      [k: string]: number;
    };
  };
  open_to_network: boolean;
  public: boolean;
  urls: string[];
  invitation: string | null;
  far: boolean;
  tunnel_down: boolean;
  version: string;
  owner: boolean;
  levels: string[];
  trouble: ErrorView | null;
  tunnel: TunnelView | null;
}
export interface SittingView {
  id: string;
  final: boolean;
  rounds: number;
  engines: number[];
  begun: boolean;
  engine_left: number | null;
  tables: SeatingView[];
}
export interface Skip {
  id: string | number;
  winners?: number[];
  round: number;
  skipped?: boolean;
}
export interface SolutionView {
  pips: number;
  tiles: number;
  plays: LaidView[];
  left: string[];
  exact: boolean;
  hand: string[];
  pips_left: number;
  engine?: string;
}
export interface SpareGame {
  code: string;
  tokens: string[];
}
export interface SpareMixes {
  mixes: SavedMix[];
}
export interface SpareTokens {
  games: SpareGame[];
  owner: string | null;
}
export interface SpellView {
  name: string;
  kind: "person" | "program" | "bot" | "bot_for";
  rounds: number[];
  stood_in: number[];
  ended_at: number[] | null;
  known: boolean;
}
export interface StandIn {
  seat_id: number;
  /**
   * easy, medium or hard; a built-in bot's name works too.
   */
  level?: string;
}
export interface StandingView {
  name: string;
  place: number | null;
  points: number;
  written: number;
  rounds: number;
  final: number | null;
}
export interface Start {
  /**
   * Bots of this level take the empty seats.
   */
  fill?: string | null;
}
export interface StoryView {
  merits: MeritView[];
  moments: MomentView[];
}
/**
 * The browser's `PushSubscription`.
 */
export interface Subscribe {
  endpoint: string;
  p256dh: string;
  auth: string;
  /**
   * The host name of the page.
   */
  site: string;
  /**
   * A language, with a region if known: es-MX.
   */
  lang?: string;
}
export interface SuggestionView {
  action: LessonActionView;
  how: PhraseView;
}
export interface Summaries {
  games: Summary[];
}
export interface Summary {
  code: string;
  kind: "table" | "pad" | "season" | "night" | "damaged";
  name: string | null;
  date: string;
  updated: number;
  players: Person[];
  titles: PlayerView[][];
  first_rounds: number | null;
  started: boolean;
  finished: boolean;
  rounds_played: number;
  rounds: number;
  totals: number[];
  ranks: (number | null)[];
  winners: number[];
  turn: number | null;
  stand_in: boolean;
  held: number[];
  claims: ClaimView[];
  rematch: string | null;
  rematch_of: string | null;
}
/**
 * `preset` and `rules` together replace the table's rules.
 */
export interface TableChanges {
  preset?: string | null;
  rules?: {
    [k: string]: unknown;
  } | null;
  rules_name?: string | null;
  seats?: number | null;
  pace?: ("instant" | "fast" | "normal" | "slow") | null;
  coach?: boolean | null;
  turn_seconds?: number | null;
  knock?: boolean | null;
  slow?: boolean | null;
}
export interface TablePad {
  code: string;
  token: string;
  reader_token: string;
}
export interface TableView {
  sheet: number[][];
  totals: number[];
  ranks: number[];
  winners: number[];
  version: number;
  turn: number | null;
  skipping: number[];
  round: RoundView | null;
  code: string;
  finished: boolean;
  preset: string;
  rules_name: string | null;
  rules: RulesView;
  usual_hand: boolean;
  pace: "instant" | "fast" | "normal" | "slow";
  coach: boolean;
  guided: boolean;
  alone: boolean;
  take_backs: number;
  last_round: RoundEndView | null;
  engines: (string | null)[];
  size: number;
  host: number;
  first_host: number;
  seats: SeatView[];
  claims: ClaimView[];
  notices: NoticeView[];
  rematch: string | null;
  turn_seconds: number;
  slow: boolean;
  overdue: number | null;
  knock: boolean;
  knocks: VisitorView[];
  guests: VisitorView[];
  lengths: LengthsView | null;
  length_changes: LengthChangeView[];
  is_rematch: boolean;
  seat: number | null;
  claim: number | null;
  seconds_left?: number;
  hand?: string[];
  legal?: (PlayView | DrawOrEndView)[];
  duty?: string | null;
  can_open?: boolean;
  lesson?: LessonView | null;
  can_take_back?: boolean;
  can_skip?: boolean;
  guide?: GuideView | null;
  seen?: number[] | null;
  unread_talk?: number[];
}
export interface TakeBack {
  id?: string | number | null;
  version: number;
}
export interface TakeOverRequest {
  seat_id: number;
  name: string;
  token?: string | null;
  /**
   * A program plays this seat, so it never becomes the host.
   */
  program?: boolean;
}
/**
 * It has one of: a `saying`, for the reader's language; typed `text`; or who is `nudged`.
 */
export interface TalkMessage {
  type: "talk";
  seat_id: number;
  name: string;
  saying:
    | (
        | "hello"
        | "good-luck"
        | "well-played"
        | "thanks"
        | "sorry"
        | "thinking"
        | "right-back"
        | "good-game"
        | "applause"
        | "laugh"
        | "wow"
        | "ouch"
        | "love"
        | "toot"
      )
    | null;
  text: string | null;
  nudged: number | null;
  kept: number | null;
}
/**
 * Either a ready-made `saying`, or `text`.
 */
export interface TalkRequest {
  id?: string | number | null;
  saying?:
    | (
        | "hello"
        | "good-luck"
        | "well-played"
        | "thanks"
        | "sorry"
        | "thinking"
        | "right-back"
        | "good-game"
        | "applause"
        | "laugh"
        | "wow"
        | "ouch"
        | "love"
        | "toot"
      )
    | null;
  text?: string | null;
}
export interface TimerChange {
  id: string | number;
  sitting?: string | null;
  action: "pause" | "resume" | "add" | "restart";
}
export interface TimerView {
  left: number;
  running: boolean;
}
export interface Tokens {
  tokens?: string[];
}
export interface TopicView {
  name: "opening" | "mexican" | "marker" | "doubles";
  met: boolean;
}
export interface TrainSoFar {
  start: number;
  hand: string[];
  tiles?: LaidTile[];
  /**
   * A tile to take off, with all that is built on it.
   */
  lift?: string | null;
}
export interface TrainView {
  owner: number | "mexican";
  marked: boolean;
  tiles: LaidView[];
  ends: EndView[];
}
export interface TunnelView {
  state: "shut" | "fetching" | "starting" | "open" | "down";
  agreed: boolean;
  percent: number;
  problem: PhraseView | null;
  url: string | null;
  invitation: string | null;
  address_changed: boolean;
  players: FarPlayer[];
}
export interface Undo {
  id: string | number;
  winners?: number[];
  correction: number;
  replaces?: number | "absent" | null;
}
export interface Unmerge {
  name: string;
  person: string;
}
export interface UnreadTalk {
  lines: TalkMessage[];
}
export interface Unsubscribe {
  endpoint: string;
}
export interface ViewMessage {
  type: "view";
  build: string;
  held: (number | null)[];
  elsewhere: number[];
  view: TableView | PadView | NightView;
}
export interface VisitorView {
  id: number;
  name: string;
}
export interface VoidLinks {
  /**
   * The secret to void. If it is void already, nothing changes.
   */
  invitation: string;
}
export interface WarningView {
  tile: string;
  train: number | "mexican";
  on: string;
  brings: ("marker" | "bare_double" | "spends_opening")[];
}
}
