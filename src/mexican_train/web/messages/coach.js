/** Hints and reviews. */

/** @type {Messages} */
export default {
  "coach.thinking": ["The coach is thinking…", "O treinador está pensando…", "El entrenador está pensando…"],
  "coach.hint": ["Try {choice}. {reason}", "Tente {choice}. {reason}", "Prueba {choice}. {reason}"],
  "coach.starter": [
    "The starter may begin there.",
    "Quem começa pode abrir nele.",
    "Quien empieza puede abrir ahí.",
  ],
  "coach.use": ["Use it", "Usar", "Usar"],
  "coach.arranged": [
    "Your best train has {tiles} {tiles|tile|tiles}, with {spares} to spare.",
    "Seu melhor trem tem {tiles} {tiles|pedra|pedras}; {spares|sobra|sobram} {spares}.",
    "Tu mejor tren tiene {tiles} {tiles|ficha|fichas}; {spares|sobra|sobran} {spares}.",
  ],
  "coach.no_train": [
    "None of your tiles fits your train now.",
    "Nenhuma pedra sua encaixa no seu trem agora.",
    "Ninguna de tus fichas encaja ahora en tu tren.",
  ],
  "choice.draw": ["drawing a tile", "comprar uma pedra", "robar una ficha"],
  "choice.stop": ["ending the turn", "encerrar a vez", "terminar el turno"],
  "reason.goes_out": ["That empties your hand.", "Assim você bate.", "Así te quedas sin fichas."],
  "reason.only_move": ["It is your only move.", "É a sua única jogada.", "Es tu única jugada."],
  "reason.opening": [
    "It sheds {points} {points|point|points} and leaves you {left}.",
    "Você descarta {points} {points|ponto|pontos} e fica com {left}.",
    "Sueltas {points} {points|punto|puntos} y te quedas con {left}.",
  ],
  "reason.stop_opening": [
    "It keeps your other tiles for later turns.",
    "Guarda as outras pedras para depois.",
    "Guarda tus otras fichas para después.",
  ],
  "reason.clears_marker": ["It takes your marker off.", "Tira o seu marcador.", "Quita tu marcador."],
  "reason.keeps_train": [
    "Your hand can follow it with {tiles} more {tiles|tile|tiles}.",
    "Sua mão ainda continua o trem com mais {tiles} {tiles|pedra|pedras}.",
    "Tu mano puede seguir el tren con {tiles} {tiles|ficha|fichas} más.",
  ],
  "reason.double": ["A double earns another turn.", "A dupla dá mais uma jogada.", "El doble da otro turno."],
  "reason.spare": [
    "Your own best train does not need it.",
    "Seu melhor trem não precisa dela.",
    "Tu mejor tren no la necesita.",
  ],
  "reason.heaviest": [
    "No tile that you can play sheds more than its {points}.",
    "Nenhuma pedra jogável descarta mais que os {points} dela.",
    "Ninguna ficha jugable suelta más que sus {points}.",
  ],
  "reason.best_tried": [
    "It came out best of the moves the coach weighed.",
    "Foi a melhor entre as jogadas que o treinador avaliou.",
    "Fue la mejor de las jugadas que valoró el entrenador.",
  ],
  review: ["Review", "Revisão", "Repaso"],
  "review.back": ["Back to the table", "Voltar à mesa", "Volver a la mesa"],
  "review.open": ["Review a saved match", "Rever uma partida salva", "Repasar una partida guardada"],
  "review.open.how": [
    "Choose a record: the file downloaded at the end of a match, or saved by the terminal game.",
    "Escolha um registro: o arquivo baixado no fim de uma partida, ou salvo pelo jogo no terminal.",
    "Elige un registro: el archivo descargado al final de una partida, o guardado por el juego de terminal.",
  ],
  "review.player": ["Player", "Jogador", "Jugador"],
  "review.step_through": [
    "Move by move, with all hands open",
    "Jogada a jogada, com as mãos abertas",
    "Jugada a jugada, con las manos abiertas",
  ],
  "review.previous": ["Previous move", "Jogada anterior", "Jugada anterior"],
  "review.next": ["Next move", "Próxima jogada", "Jugada siguiente"],
  "review.opening": ["The opening", "A abertura", "La apertura"],
  "review.no_opening": [
    "This player laid no long opening in this round.",
    "Não houve abertura longa desta pessoa nesta rodada.",
    "Esta persona no hizo apertura larga en esta ronda.",
  ],
  "review.laid": [
    "Laid: {tiles} {tiles|tile|tiles}, {pips} {pips|pip|pips}",
    "Baixada: {tiles} {tiles|pedra|pedras}, {pips} {pips|ponto|pontos}",
    "Bajada: {tiles} {tiles|ficha|fichas}, {pips} {pips|punto|puntos}",
  ],
  "review.best": [
    "Best possible: {tiles} {tiles|tile|tiles}, {pips} {pips|pip|pips}",
    "A melhor possível: {tiles} {tiles|pedra|pedras}, {pips} {pips|ponto|pontos}",
    "La mejor posible: {tiles} {tiles|ficha|fichas}, {pips} {pips|punto|puntos}",
  ],
  "review.was_best": [
    "No opening from that hand sheds more.",
    "Nenhuma abertura dessa mão descarta mais.",
    "Ninguna apertura de esa mano suelta más.",
  ],
  "review.best.means": [
    "“Best” here means the opening that sheds the most. Holding a tile back is sometimes wiser.",
    "“Melhor” aqui é a abertura que descarta mais. Às vezes vale mais guardar uma pedra.",
    "«Mejor» aquí es la apertura que más suelta. A veces conviene más guardar una ficha.",
  ],
  "review.costliest": [
    "The decisions that cost most",
    "As decisões que mais custaram",
    "Las decisiones que más costaron",
  ],
  "review.scope": ["Look at", "Analisar", "Analizar"],
  "review.scope.round": ["This round", "Esta rodada", "Esta ronda"],
  "review.scope.match": ["The whole match", "A partida toda", "Toda la partida"],
  "review.working": [
    "The coach is thinking: {done} of {rounds} done…",
    "O treinador está pensando: {done} de {rounds}…",
    "El entrenador está pensando: {done} de {rounds}…",
  ],
  "review.none": [
    "No clear mistake in {decisions} {decisions|decision|decisions}.",
    "Nenhum erro claro em {decisions} {decisions|decisão|decisões}.",
    "Ningún error claro en {decisions} {decisions|decisión|decisiones}.",
  ],
  "review.found": [
    "{count} of {decisions} {decisions|decision|decisions} could have been better.",
    "{count} de {decisions} {decisions|decisão|decisões} {count|podia|podiam} ter sido {count|melhor|melhores}.",
    "{count} de {decisions} {decisions|decisión|decisiones} {count|pudo|pudieron} ser {count|mejor|mejores}.",
  ],
  "review.loss": [
    "Round {round}: it cost about {loss} points, give or take {margin}",
    "Rodada {round}: custou cerca de {loss} pontos, com margem de {margin}",
    "Ronda {round}: costó unos {loss} puntos, con un margen de {margin}",
  ],
  "review.made": [
    "Played: {choice}, next to {on}.",
    "Jogou: {choice}, junto de {on}.",
    "Jugó: {choice}, junto a {on}.",
  ],
  "review.better": [
    "Better: {choice}, next to {on}.",
    "Melhor: {choice}, junto de {on}.",
    "Mejor: {choice}, junto a {on}.",
  ],
  "review.show": ["Show that moment", "Ver esse momento", "Ver ese momento"],
  "review.method": [
    "Judged only on what the player could know then, over many possible deals. The cost is in expected points against the other players; anything within the margin is not called a mistake.",
    "Julgado só pelo que dava para saber na hora, em muitas distribuições possíveis. O custo é em pontos esperados frente aos outros; o que fica dentro da margem não conta como erro.",
    "Se juzga solo con lo que se podía saber entonces, sobre muchos repartos posibles. El costo es en puntos esperados frente a los demás; lo que queda dentro del margen no cuenta como error.",
  ],
};
