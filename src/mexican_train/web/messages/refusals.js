/** Why a move was refused (`refusal`), or any other request (`error`), by the server's code. */

/** @type {Messages} */
export default {
  "refusal.no_round": [
    "No round is being played.",
    "Nenhuma rodada está em andamento.",
    "No hay ninguna ronda en curso.",
  ],
  "refusal.round_over": ["The round is over.", "A rodada acabou.", "La ronda terminó."],
  "refusal.round_not_over": [
    "The round is not over yet.",
    "A rodada ainda não acabou.",
    "La ronda aún no ha terminado.",
  ],
  "refusal.match_over": ["The match is over.", "A partida acabou.", "La partida terminó."],
  "refusal.not_your_turn": [
    "Not yet: it is {name}'s turn.",
    "Ainda não: é a vez de {name}.",
    "Todavía no: es el turno de {name}.",
  ],
  "refusal.not_in_hand": ["You do not hold {tile}.", "Você não tem {tile}.", "No tienes {tile}."],
  "refusal.no_such_train": ["There is no such train.", "Esse trem não existe.", "Ese tren no existe."],
  "refusal.no_such_end": [
    "That end is no longer there.",
    "Essa ponta não existe mais.",
    "Ese extremo ya no existe.",
  ],
  "refusal.does_not_fit": [
    "That end needs a {number}, and {tile} has none.",
    "Essa ponta pede um {number}, e {tile} não tem.",
    "Ese extremo pide un {number}, y {tile} no lo tiene.",
  ],
  "refusal.must_cover": [
    "The double {double} {where} must be covered first.",
    "A dupla {double} {where} precisa ser coberta primeiro.",
    "Primero hay que cubrir el doble {double} {where}.",
  ],
  "refusal.opening_same_train": [
    "An opening stays on one train, so the tile must go {where}.",
    "A abertura fica num trem só, então a pedra tem de ir {where}.",
    "La apertura va en un solo tren, así que la ficha debe ir {where}.",
  ],
  "refusal.train_closed": [
    "{name}'s train has no marker, so it is closed to you.",
    "O trem de {name} está sem marcador, então está fechado para você.",
    "El tren de {name} no tiene marcador, así que está cerrado para ti.",
  ],
  "refusal.end_reserved": [
    "That end is reserved for {name}, who laid the double {on}.",
    "Essa ponta está reservada para {name}, que jogou a dupla {on}.",
    "Ese extremo está reservado para {name}, que puso el doble {on}.",
  ],
  "refusal.own_train_first": [
    "Your own train takes {fits}, so you must play there.",
    "Seu trem aceita {fits}, então você tem de jogar nele.",
    "Tu tren admite {fits}, así que debes jugar ahí.",
  ],
  "refusal.must_follow_double": [
    "Your double needs another tile, and {fits} fits {where}.",
    "Sua dupla pede outra pedra, e {fits} encaixa {where}.",
    "Tu doble pide otra ficha, y {fits} encaja {where}.",
  ],
  "refusal.must_play": [
    "{fits} fits {where}, so you must play.",
    "{fits} encaixa {where}, então você tem de jogar.",
    "{fits} encaja {where}, así que debes jugar.",
  ],
  "refusal.must_draw": [
    "Nothing fits, so you must draw before you pass.",
    "Nada encaixa, então você tem de comprar antes de passar.",
    "Nada encaja, así que debes robar antes de pasar.",
  ],
  "refusal.no_drawing": [
    "Nobody draws at this table.",
    "Ninguém compra nesta mesa.",
    "En esta mesa nadie roba.",
  ],
  "refusal.yard_empty": [
    "The rail yard is empty.",
    "O pátio ferroviário está vazio.",
    "El patio está vacío.",
  ],
  "refusal.already_drew": [
    "You have already drawn in this turn.",
    "Você já comprou nesta vez.",
    "Ya robaste en este turno.",
  ],
  "refusal.no_draw_in_opening": [
    "You cannot draw during your opening.",
    "Não dá para comprar durante a abertura.",
    "No puedes robar durante tu apertura.",
  ],
  "refusal.no_opening": [
    "No more tiles can go in this opening.",
    "Não cabe mais nenhuma pedra nesta abertura.",
    "No caben más fichas en esta apertura.",
  ],
  "error.other": [
    "The server refused: {message}",
    "O servidor recusou: {message}",
    "El servidor lo rechazó: {message}",
  ],
  "error.offline": [
    "The server did not answer. Check the connection, and try again.",
    "O servidor não respondeu. Confira a conexão e tente de novo.",
    "El servidor no respondió. Revisa la conexión e inténtalo de nuevo.",
  ],
  "error.bad_host": [
    "The server does not answer to this address. Its owner can allow it with --allow-host.",
    "O servidor não atende neste endereço. O dono pode liberá-lo com --allow-host.",
    "El servidor no atiende en esta dirección. Su dueño puede permitirla con --allow-host.",
  ],
  "error.bad_origin": [
    "The server does not accept requests from this address. Behind a proxy, its owner must set --public-url.",
    "O servidor não aceita pedidos deste endereço. Atrás de um proxy, o dono precisa definir --public-url.",
    "El servidor no acepta peticiones de esta dirección. Tras un proxy, su dueño debe indicar --public-url.",
  ],
  "error.wrong_token": [
    "This device's link no longer works here.",
    "O link deste aparelho não vale mais aqui.",
    "El enlace de este dispositivo ya no vale aquí.",
  ],
  "error.host_only": [
    "Only the host can do that.",
    "Só quem comanda a mesa pode fazer isso.",
    "Solo quien dirige la mesa puede hacerlo.",
  ],
  "error.coach_off": [
    "The coach is off at this table.",
    "O treinador está desligado nesta mesa.",
    "El entrenador está desactivado en esta mesa.",
  ],
  "error.not_found": [
    "There is nothing at this address.",
    "Não há nada neste endereço.",
    "No hay nada en esta dirección.",
  ],
  "error.no_such_game": [
    "There is no game with that code. Check its six digits.",
    "Não há jogo com esse código. Confira os seis dígitos.",
    "No hay ninguna partida con ese código. Revisa los seis dígitos.",
  ],
  "error.wrong_method": [
    "The server did not understand. Reload the page.",
    "O servidor não entendeu. Recarregue a página.",
    "El servidor no entendió. Recarga la página.",
  ],
  "error.too_slow": [
    "The connection was too slow. Try again.",
    "A conexão estava lenta demais. Tente de novo.",
    "La conexión fue demasiado lenta. Inténtalo de nuevo.",
  ],
  "error.stale": [
    "The table had already moved on, so that was not played.",
    "A mesa já tinha mudado, então essa jogada não valeu.",
    "La mesa ya había cambiado, así que esa jugada no valió.",
  ],
  "error.not_started": [
    "The match has not started.",
    "A partida ainda não começou.",
    "La partida no ha empezado.",
  ],
  "error.already_started": [
    "The match has already started.",
    "A partida já começou.",
    "La partida ya empezó.",
  ],
  "error.not_finished": [
    "The match is not finished.",
    "A partida ainda não terminou.",
    "La partida no ha terminado.",
  ],
  "error.table_full": [
    "Every seat is taken.",
    "Todos os lugares estão ocupados.",
    "Todos los asientos están ocupados.",
  ],
  "error.too_few_players": [
    "A match needs at least two players.",
    "Uma partida precisa de pelo menos dois jogadores.",
    "Una partida necesita al menos dos jugadores.",
  ],
  "error.name_taken": [
    "There is already a {name} here. Add an initial or a nickname.",
    "Já existe {name} aqui. Acrescente uma inicial ou use um apelido.",
    "Ya hay alguien que se llama {name}. Añade una inicial o usa un apodo.",
  ],
  "error.seats_changed": [
    "The seats have just changed. Try again.",
    "Os lugares acabaram de mudar. Tente de novo.",
    "Los asientos acaban de cambiar. Inténtalo de nuevo.",
  ],
  "error.last_person": [
    "A table needs at least one person.",
    "A mesa precisa de pelo menos uma pessoa.",
    "La mesa necesita al menos una persona.",
  ],
  "error.not_a_person": ["A bot plays that seat.", "Esse lugar é de um robô.", "Ese asiento es de un robot."],
  "error.player_present": ["{name} is here again.", "{name} já está de volta.", "{name} ya está de vuelta."],
  "error.no_such_claim": [
    "That request has already been answered.",
    "Esse pedido já foi respondido.",
    "Esa solicitud ya fue respondida.",
  ],
  "error.cannot_take_back": [
    "Too late to take that back: the game has moved on.",
    "Tarde demais para voltar: o jogo já andou.",
    "Demasiado tarde para retirarla: el juego ya avanzó.",
  ],
  "error.cannot_undo": [
    "That score has changed again since.",
    "Esses pontos já mudaram de novo.",
    "Esos puntos ya cambiaron otra vez.",
  ],
  "error.doubtful_score": [
    "That score is doubtful.",
    "Esses pontos parecem errados.",
    "Esos puntos parecen erróneos.",
  ],
  "error.pad_full": [
    "A pad holds at most {most} corrections.",
    "Um bloco guarda no máximo {most} correções.",
    "Una libreta guarda como máximo {most} correcciones.",
  ],
  "error.body_too_large": [
    "That is too long to send.",
    "Isso é grande demais para enviar.",
    "Es demasiado largo para enviarlo.",
  ],
  "error.bad_request": [
    "That could not be read ({problem}).",
    "Não deu para ler isso ({problem}).",
    "No se pudo leer eso ({problem}).",
  ],
  "error.bad_name": [
    "A name needs from 1 to {most} characters.",
    "O nome precisa ter de 1 a {most} caracteres.",
    "El nombre debe tener de 1 a {most} caracteres.",
  ],
  "error.no_such_seat": [
    "That seat is no longer there.",
    "Esse lugar não existe mais.",
    "Ese asiento ya no existe.",
  ],
  "error.no_such_round": [
    "There is no finished round to show.",
    "Não há rodada terminada para mostrar.",
    "No hay ninguna ronda terminada que mostrar.",
  ],
  "error.not_your_seat": ["That is not your seat.", "Esse lugar não é seu.", "Ese no es tu asiento."],
  "error.bad_sum": [
    "Write a number or a sum, like 12+7+20.",
    "Escreva um número ou uma soma, como 12+7+20.",
    "Escribe un número o una suma, como 12+7+20.",
  ],
  "error.too_many_requests": [
    "Too many requests at once. Wait a moment.",
    "Pedidos demais de uma vez. Espere um pouco.",
    "Demasiadas peticiones a la vez. Espera un momento.",
  ],
  "error.too_many_guesses": [
    "Too many wrong codes. Wait a few minutes.",
    "Muitos códigos errados. Espere alguns minutos.",
    "Demasiados códigos erróneos. Espera unos minutos.",
  ],
  "error.too_many_new_games": [
    "Too many new games. Wait a few minutes.",
    "Jogos novos demais. Espere alguns minutos.",
    "Demasiadas partidas nuevas. Espera unos minutos.",
  ],
  "error.too_many_connections": [
    "Too many screens are connected. Close some tabs.",
    "Há telas demais conectadas. Feche algumas abas.",
    "Hay demasiadas pantallas conectadas. Cierra algunas pestañas.",
  ],
  "error.server_full": [
    "The server holds as many games as it may. Its owner can delete old ones.",
    "O servidor já tem o máximo de jogos. O dono pode apagar os antigos.",
    "El servidor ya tiene el máximo de partidas. Su dueño puede borrar las antiguas.",
  ],
  "error.coach_busy": [
    "The server is busy. Try again in a moment.",
    "O servidor está ocupado. Tente de novo daqui a pouco.",
    "El servidor está ocupado. Inténtalo en un momento.",
  ],
  "error.worker_failed": [
    "That calculation failed. Try again.",
    "O cálculo falhou. Tente de novo.",
    "El cálculo falló. Inténtalo de nuevo.",
  ],
  "error.damaged_game": [
    "This game's saved data is damaged, and it cannot be opened.",
    "Os dados deste jogo estão danificados, e ele não abre.",
    "Los datos de esta partida están dañados y no se puede abrir.",
  ],
  "error.cannot_listen": [
    "The server could not open to the network ({problem}).",
    "O servidor não conseguiu abrir para a rede ({problem}).",
    "El servidor no pudo abrirse a la red ({problem}).",
  ],
  "error.storage_locked": [
    "Another program has locked the saved games, so nothing was changed.",
    "Outro programa travou os jogos salvos, então nada mudou.",
    "Otro programa bloqueó las partidas guardadas, así que no cambió nada.",
  ],
  "error.storage_failed": [
    "The server could not save, so nothing was changed.",
    "O servidor não conseguiu salvar, então nada mudou.",
    "El servidor no pudo guardar, así que no cambió nada.",
  ],
  "error.disk_full": [
    "The server's disk is full, so nothing was changed.",
    "O disco do servidor está cheio, então nada mudou.",
    "El disco del servidor está lleno, así que no cambió nada.",
  ],
  "error.bad_player_count": [
    "There must be from 2 to 10 names.",
    "São precisos de 2 a 10 nomes.",
    "Hacen falta de 2 a 10 nombres.",
  ],
  "error.deal_too_large": [
    "The set has {available} tiles to deal: not enough for {players} hands of {hand}.",
    "O dominó tem {available} pedras para distribuir: não dá para {players} mãos de {hand}.",
    "El dominó tiene {available} fichas para repartir: no alcanza para {players} manos de {hand}.",
  ],
  "error.bad_rule_value": [
    "{value} is more than this set allows.",
    "{value} é mais do que este dominó permite.",
    "{value} es más de lo que permite este dominó.",
  ],
  "error.duplicate_tile": [
    "{tile} is there twice, and a set has only one.",
    "{tile} aparece duas vezes, e só existe uma.",
    "{tile} aparece dos veces, y solo hay una.",
  ],
  "error.tile_not_in_set": [
    "There is no {tile} in a double-{set} set.",
    "Não existe {tile} num dominó duplo-{set}.",
    "No existe {tile} en un dominó doble {set}.",
  ],
  "error.unreadable_tile": [
    "“{text}” is not a tile. Write its two numbers, like 12-5.",
    "“{text}” não é uma pedra. Escreva os dois números, como 12-5.",
    "«{text}» no es una ficha. Escribe sus dos números, como 12-5.",
  ],
  "error.record_too_large": [
    "That file is over 5 MB, more than any record needs.",
    "Esse arquivo passa de 5 MB, mais do que qualquer registro.",
    "Ese archivo supera los 5 MB, más que cualquier registro.",
  ],
  "error.record_too_deep": [
    "That file is not a match record.",
    "Esse arquivo não é um registro de partida.",
    "Ese archivo no es un registro de partida.",
  ],
  "error.not_a_record": [
    "That file is not a match record.",
    "Esse arquivo não é um registro de partida.",
    "Ese archivo no es un registro de partida.",
  ],
  "error.newer_record": [
    "That record comes from a newer version. Upgrade Mexican Train to open it.",
    "Esse registro é de uma versão mais nova. Atualize o Trem Mexicano para abri-lo.",
    "Ese registro es de una versión más nueva. Actualiza el Tren Mexicano para abrirlo.",
  ],
  "error.bad_record": [
    "That file is not a valid saved match: {message}",
    "Este arquivo não é uma partida salva válida. (Detalhe técnico: {message})",
    "Este archivo no es una partida guardada válida. (Detalle técnico: {message})",
  ],
};
