2: [Invented Conference on Estuaries]
